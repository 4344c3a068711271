import type { Check } from "@/lib/checks/run-check";
import { affects, undoAll } from "@/lib/checks/weakening/touches";
import { type Restoration, restorationsFor, weakenedByName, weakenedIn } from "@/lib/checks/weakening/weakened";
import type { CheckResult, WeakenedTest } from "@/lib/core/phase";
import { listed } from "@/lib/core/text";
import { commitTree } from "@/lib/git/commits";
import { editFiles } from "@/lib/git/edit-files";
import type { Work } from "../work";
import { readChanges } from "./changes";
import { catchUp, type Earlier } from "./earlier-results";
import { type Results, runAside } from "./round";

const FILES_NAMED = 5;

interface Landing {
  base: Earlier;
  head: Earlier;
  commit: string;
  checks: Check[];
  results: Results;
}

/** One check's turn in a tree with something put back. */
interface Trial {
  check: Check;
  restoration: Restoration;
  findingsIn(restored: CheckResult): WeakenedTest[];
}

/** The runs with tests and settings put back are of trees that never land, so none of them becomes evidence. */
export async function findWeakenedTests(work: Work, landing: Landing): Promise<WeakenedTest[]> {
  const { base, head, commit, checks, results } = landing;
  const guarded = checks.filter((check) => base.results.has(check));
  if (guarded.length === 0) return [];
  const commits = { base: base.commit, head: head.commit, commit };
  const { changes, touches } = await readChanges(work.repository, commits, head.checks);
  const compared = guarded.filter((check) => check.kind === "test" || touches.some((touch) => affects(touch, check)));
  await catchUp(work, head, compared);

  const weakened: WeakenedTest[] = [];
  const trialsByTree = new Map<string, Trial[]>();
  for (const check of compared) {
    const [onBase, onHead, onLanding] = [base.results, head.results, results].map((known) => known.get(check));
    if (!onBase || !onHead || !onLanding) continue;
    const own = touches.filter((touch) => affects(touch, check));
    const comparison = { base: onBase, head: onHead, landing: onLanding, changes, touches: own };
    const restorations = restorationsFor(comparison);
    if (restorations.length === 0) weakened.push(...weakenedByName(comparison, null));
    for (const restoration of restorations) {
      const tree = await editFiles(work.repository, commit, undoAll(restoration.touches, changes));
      const findingsIn = (restored: CheckResult) => weakenedIn(comparison, restoration, restored);
      trialsByTree.set(tree, [...(trialsByTree.get(tree) ?? []), { check, restoration, findingsIn }]);
    }
  }
  for (const [tree, trials] of trialsByTree) weakened.push(...(await runTrials(work, landing, tree, trials)));
  return [...new Map(weakened.map((test) => [test.finding, test])).values()];
}

async function runTrials(work: Work, landing: Landing, tree: string, trials: Trial[]): Promise<WeakenedTest[]> {
  const commit = await commitTree(work.repository, { tree, parents: [landing.commit], message: "Put the tests back" });
  const paths = [...new Set(trials.flatMap(({ restoration }) => restoration.touches.map(({ change }) => change.path)))];
  const named = paths.length > FILES_NAMED ? [...paths.slice(0, FILES_NAMED), "others"] : paths;
  const findingsOf = (check: Check, result: CheckResult) =>
    trials.filter((trial) => trial.check === check).flatMap((trial) => trial.findingsIn(result));

  const wanted = trials.map(({ check }) => check);
  const results = await runAside(work, `The checks now run without the change to ${listed(named)}.`, wanted, {
    commit,
    checks: landing.checks,
    judge: (result, check) => ({ standing: findingsOf(check, result).length > 0 ? "blocks" : "passes", note: null }),
    retries: true,
  });
  return wanted.flatMap((check) => {
    const result = results.get(check);
    if (!result) throw new Error("An install that had just passed failed when the project's tests were put back.");
    return findingsOf(check, result);
  });
}
