import { expect, test } from "vitest";
import { blankCriterion, blankTask, criteriaDraftOf, criteriaFrom, planFrom, withoutTask } from "./drafts";

const metric = { id: "C1", kind: "metric", text: "p95", command: "bench", target: { op: "<=", value: 0, unit: "ms" } };
const task = (id, fields) => ({ id, depends_on: [], expected_files: [], changes_tests: [], ...fields });

test("criteria that nobody touches are saved as they were", () => {
  const files = [{ path: "a.test.mjs", content: "", overlay: true }];
  const byPerson = { id: "C2", kind: "success", text: "The logo is blue" };
  const run = { criteria: [metric, { ...byPerson, command: null, target: null }], interface: "GET /" };

  expect(criteriaFrom(criteriaDraftOf(run, files))).toEqual({
    criteria: [metric, byPerson],
    files,
    interface: "GET /",
  });
});

test("a target is sent only with a metric, and an empty one is not zero", () => {
  const draft = criteriaDraftOf({ criteria: [metric] }, []);
  const [drafted] = draft.criteria;
  const criteria = [
    { ...drafted, kind: "success" },
    { ...drafted, target: { ...drafted.target, value: "" } },
  ];

  expect(criteriaFrom({ ...draft, criteria }).criteria.map(({ target }) => target)).toEqual([undefined, undefined]);
});

test("a new id follows the highest in use", () => {
  expect(blankCriterion([{ id: "C7" }, { id: "speed" }, { id: "C2" }]).id).toBe("C8");
  expect(blankTask([]).id).toBe("T1");
});

test("a removed task takes with it the arrows to it, and a milestone that it leaves empty", () => {
  const plan = [
    { id: "M1", tasks: [task("T1")] },
    { id: "M2", tasks: [task("T2", { depends_on: ["T1"], expected_files: [" a.js", ""] })] },
  ];

  expect(planFrom(withoutTask(plan, "T1"))).toEqual([{ id: "M2", tasks: [task("T2", { expected_files: ["a.js"] })] }]);
});
