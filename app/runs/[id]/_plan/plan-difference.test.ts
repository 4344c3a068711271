import { expect, test } from "vitest";
import { planDifference } from "./plan-difference";

const task = (id, change = {}) => ({ id, title: id, depends_on: [], expected_files: [], criteria: [], ...change });
const plan = (...tasks) => ({ milestones: [{ id: "M1", tasks }] });

test("a replan's added, changed and removed tasks are named, with what changed", () => {
  const changes = planDifference(
    plan(task("T1"), task("T2"), task("T3")),
    plan(task("T1"), task("T2", { title: "Smaller", depends_on: ["T4"] }), task("T4")),
  );

  expect(changes.map(({ kind, task, aspects }) => [kind, task.id, aspects])).toEqual([
    ["changed", "T2", ["title", "dependencies"]],
    ["added", "T4", []],
    ["removed", "T3", []],
  ]);
});

test("a list in another order, or an empty one left out, is no change", () => {
  const earlier = plan(task("T1", { criteria: ["C1", "C2"], changes_tests: [] }));

  expect(planDifference(earlier, plan(task("T1", { criteria: ["C2", "C1"] })))).toEqual([]);
});
