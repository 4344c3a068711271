import { expect, test } from "vitest";
import { stepsOf } from "./steps";

const named = (run, state) => stepsOf(run).flatMap((step) => (step.state === state ? [step.name] : []));

test("the current stage waits when the run does", () => {
  const run = { stage: "plan", status: "waiting" };

  expect(named(run, "done")).toEqual(["Brief", "Interview", "Criteria"]);
  expect(named(run, "waiting")).toEqual(["Plan"]);
  expect(named(run, "pending")).toEqual(["Build", "Verify", "Report"]);
});

test("a run that was accepted half built has a report, and does not claim the stage that it never reached", () => {
  const run = { stage: "done", status: "unverified", tasks: [{ status: "done" }, { status: "pending" }] };

  expect(named(run, "stopped")).toEqual(["Build"]);
  expect(named(run, "pending")).toEqual(["Verify"]);
  expect(named(run, "done")).toContain("Report");
});

test("a trivial run shows what it skips", () => {
  const run = { stage: "done", status: "verified", triage: { complexity: "trivial" } };

  expect(named(run, "skipped")).toEqual(["Interview", "Criteria", "Plan"]);
  expect(named(run, "done")).toEqual(["Brief", "Build", "Verify", "Report"]);
});
