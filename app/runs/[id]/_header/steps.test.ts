import { expect, test } from "vitest";
import { stepsOf } from "./steps";

const states = (run) => stepsOf(run).map((step) => step.state);

test("the current stage waits when the run does", () => {
  expect(states({ stage: "plan", status: "waiting" })).toEqual(["done", "waiting", "pending", "pending", "pending"]);
});

test("a run that was accepted half built does not claim the stages that it never reached", () => {
  const run = { stage: "done", status: "unverified", tasks: [{ status: "done" }, { status: "pending" }] };

  expect(states(run)).toEqual(["done", "done", "stopped", "pending", "pending"]);
});

test("the last step follows the merge into the default branch", () => {
  const run = { stage: "done", status: "verified", delivery: { status: "merging" } };

  expect(states(run)).toEqual(["done", "done", "done", "done", "live"]);
});
