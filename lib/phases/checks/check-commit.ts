import type { Check } from "@/lib/checks/run-check";
import { DROPPED } from "@/lib/core/checks/dropped";
import { notRun } from "@/lib/core/checks/not-run";
import { ownFaultOf } from "@/lib/core/checks/own-fault";
import { standingOf } from "@/lib/core/checks/standing";
import { criteriaNamed } from "@/lib/core/lookup";
import type { CheckResult } from "@/lib/core/phase";
import { droppedChecksAt, projectChecksAt } from "../project-checks";
import type { Work } from "../work";
import { compareAuditsAfresh } from "./audits";
import { checkList, isSameCheck } from "./check-list";
import { catchUp, type Earlier, recall } from "./earlier-results";
import { runRound } from "./round";

interface Prepared {
  checks: Check[];
  base: Earlier;
  /** Results that the base lacked until now, to be recorded with the rest. */
  lateBaseline: CheckResult[];
}

/** Everything that `commit` must pass, and how each of those did on the run's base. */
export async function prepare(work: Work, commit: string, mergedOnto: string, criteria: string[]): Promise<Prepared> {
  const checks = checkList(await projectChecksAt(work, commit, mergedOnto), criteriaNamed(work.state, criteria));
  const base = await recall(work, work.state.run.baseCommit, checks);
  const projectChecks = checks.filter(({ criterionId }) => !criterionId);
  const late = await catchUp(work, base, projectChecks);
  // One that cannot run on the base may need what the run has built since.
  return { checks, base, lateBaseline: late.filter(({ standing }) => standing !== "cannot_run") };
}

/** Every check afresh, each compared with the run's base. Those past the limit are listed as not run. */
export async function checkCommit(
  work: Work,
  commit: string,
  mergedOnto: string,
  criteria: string[],
): Promise<CheckResult[]> {
  const { checks, base, lateBaseline } = await prepare(work, commit, mergedOnto, criteria);
  const judge = (result: CheckResult, check: Check) => standingOf(result, base.results.get(check) ?? null);
  const results = await runRound(work, { commit, checks, judge, retries: true });
  await compareAuditsAfresh(work, base, results);
  const dropped = checkList(await droppedChecksAt(work, commit))
    .filter((check) => !checks.some((ran) => isSameCheck(ran, check)))
    .map((check) => notRun(check, commit, DROPPED));
  return [...lateBaseline, ...withOwnFaults(work, [...results.values()], "candidate"), ...dropped];
}

export function withOwnFaults(work: Work, results: CheckResult[], at: "base" | "candidate"): CheckResult[] {
  const context = { files: work.criteriaFiles, interface: work.state.run.interface, at };
  return results.map((result) => (result.criterionId ? { ...result, ownFault: ownFaultOf(result, context) } : result));
}
