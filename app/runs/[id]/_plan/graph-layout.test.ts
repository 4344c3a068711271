import { expect, test } from "vitest";
import { layOutPlan, TASK_SIZE } from "./graph-layout";

const task = (id, ...depends_on) => ({ id, depends_on });

test("a task lies to the right of what it needs, and each milestone below the one before", () => {
  const [first, empty, last] = layOutPlan([
    { tasks: [task("T1"), task("T2", "T1"), task("T3", "T1")] },
    { tasks: [] },
    { tasks: [task("T4", "T3")] },
  ]);
  const [one, two, three] = first.tasks;

  expect(two.x).toBeGreaterThan(one.x + TASK_SIZE.width);
  expect(three.x).toBe(two.x);
  expect(empty.top).toBeGreaterThan(Math.max(two.y, three.y) + TASK_SIZE.height);
  expect(last.top).toBeGreaterThan(empty.top);
  expect(last.arrows).toEqual([]);
});
