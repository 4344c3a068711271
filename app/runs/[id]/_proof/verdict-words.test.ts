import { expect, test } from "vitest";
import { criterionWords, markOf, projectCheckWords } from "./verdict-words";

const criterion = { id: "C1", command: "true", verdict: "pass", before: "fail", commit: "a1b2c3d4e5", target: null };
const tasks = [
  { id: "T1", status: "done", criteria: ["C1"] },
  { id: "T2", status: "active", criteria: ["C1"] },
  { id: "T3", status: "pending", criteria: ["C2"] },
];

test.each([
  [{}, "Proven", "Failed before, passes at a1b2c3d"],
  [{ before: "pass" }, "Proven (a guard)", "Passed before: proves nothing new"],
  [{ verdict: "pending", commit: null }, "Pending", "Failed before, waits for T2"],
  [{ verdict: "fail" }, "Failed", "Fails at a1b2c3d, waits for T2"],
  [{ id: "C9", verdict: "pending", before: null }, "Pending", "Not checked yet"],
  [{ decidedBy: "person", verdict: "pending" }, "Pending", "Only a person can confirm this"],
  [{ decidedBy: "project_checks", before: null }, "Proven", "Passes at a1b2c3d"],
  [{ confirmedBy: "Owner" }, "Confirmed by a person", "Owner at a1b2c3d"],
])("a criterion with %j reads '%s': '%s'", (change, headline, detail) => {
  expect(criterionWords({ ...criterion, ...change }, tasks, null)).toEqual({ headline, detail });
});

test("a metric's verdict carries its number", () => {
  const metric = { ...criterion, verdict: "fail", target: { op: "<=", value: 20, unit: "ms" } };

  expect(criterionWords(metric, [], 31).headline).toBe("Failed: 31 ms");
});

test.each([
  [{ standing: "inherited", during: "baseline" }, "Inherited failures", "inconclusive"],
  [{ standing: "cannot_run" }, "Cannot run", "inconclusive"],
  [{ standing: "passes", flaky: true }, "Passing (flaky)", "pass"],
  [{ standing: "blocks", verdict: "fail" }, "Failed", "fail"],
  [{ standing: "blocks", verdict: "inconclusive" }, "Inconclusive", "fail"],
])("a project's check with %j reads '%s'", (result, headline, mark) => {
  const evidence = { commit: "a1b2c3d4e5", ...result };

  expect(projectCheckWords(evidence).headline).toBe(headline);
  expect(markOf(evidence)).toBe(mark);
});
