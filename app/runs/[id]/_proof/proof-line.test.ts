import { expect, test } from "vitest";
import { exhibitsOf, proofLine, stopsOf } from "./proof-line";

const merged = (id, commit, endedAt) => ({ id, commit, history: [{ status: "merged", endedAt }] });
const unmerged = (id) => ({ id, commit: null, history: [] });
const baseline = (verdict) => ({ during: "baseline", taskId: null, commit: "base", verdict });
const gate = (taskId, commit, verdict) => ({ during: "checks", taskId, commit, verdict });
const run = {
  baseCommit: "base",
  headCommit: "c1",
  tasks: [merged("T1", "c1", "10:05"), merged("T2", "c2", "10:01"), unmerged("T3"), unmerged("T4")],
};

test("stops follow the order of merging, and end with the tasks that the gate has stopped", () => {
  const stops = stopsOf(run, [gate("T4", "x", "fail")]);

  expect(stops.map((stop) => stop.label)).toEqual(["Before", "T2", "T1", "T4"]);
});

test("a candidate that never merged leaves a cross at its task, and never a verdict", () => {
  const evidence = [baseline("fail"), gate("T1", "x", "fail"), gate("T1", "c1", "pass"), gate("T3", "y", "fail")];

  expect(proofLine(stopsOf(run, evidence), evidence)).toEqual([
    { verdict: "fail", caught: false, head: false },
    { verdict: null, caught: false, head: false },
    { verdict: "pass", caught: true, head: true },
    { verdict: null, caught: true, head: false },
  ]);
});

test("the latest result on a commit stands", () => {
  const evidence = [gate("T1", "c1", "pass"), { during: "verify", taskId: null, commit: "c1", verdict: "fail" }];

  expect(proofLine(stopsOf(run, evidence), evidence).at(-1).verdict).toBe("fail");
});

test("before any merge, the result from before any work is not also the head's", () => {
  const evidence = [baseline("fail")];
  const stops = stopsOf({ baseCommit: "base", headCommit: "base", tasks: [] }, evidence);

  expect(proofLine(stops, evidence).map((point) => point.verdict)).toEqual(["fail", null]);
});

test("a pass on a candidate that did not merge is not offered as proof", () => {
  const evidence = [baseline("fail"), gate("T3", "y", "pass")];

  expect(exhibitsOf(stopsOf(run, evidence), evidence)).toEqual({ before: evidence[0] });
});

test("a criterion with no command ends in a pass once it is met at the head, and not when the head has moved on", () => {
  const verdicts = (metAt) => proofLine(stopsOf(run, []), [], metAt).map(({ verdict }) => verdict);

  expect(verdicts("c1")).toEqual([null, null, "pass"]);
  expect(verdicts("c2")).toEqual([null, null, null]);
});
