import { expect, test } from "vitest";
import { stepsOf } from "./steps";

const states = (run, phases = []) => stepsOf(run, phases).map((step) => step.state);

test("the current stage waits when the run does", () => {
  expect(states({ stage: "plan", status: "waiting" })).toEqual(["done", "waiting", "pending", "pending", "pending"]);
});

test("a cancelled run does not claim the stages that it never reached", () => {
  const phases = [{ kind: "criteria" }, { kind: "plan" }];

  expect(states({ stage: "done", status: "cancelled" }, phases)).toEqual([
    "done",
    "stopped",
    "pending",
    "pending",
    "pending",
  ]);
});

test("the last step follows the merge into the default branch", () => {
  const run = { stage: "done", status: "verified", delivery: { status: "merging" } };

  expect(states(run)).toEqual(["done", "done", "done", "done", "live"]);
});
