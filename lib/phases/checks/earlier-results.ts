import type { Check } from "@/lib/checks/run-check";
import { baselineStandingOf } from "@/lib/core/checks/standing";
import type { CheckResult } from "@/lib/core/phase";
import { shortCommit } from "@/lib/core/text";
import { readEvidence } from "@/lib/engine/evidence";
import { projectChecksAt } from "../project-checks";
import type { Work } from "../work";
import { checkList, counterpartOf, isSameCheck } from "./check-list";
import { type Results, runAside } from "./round";

/** What another commit knows of a list of checks. */
export interface Earlier {
  commit: string;
  /** Its own checks, with the same criteria. */
  checks: Check[];
  /** By our check. One that the commit did not have is in neither. */
  counterparts: Map<Check, Check>;
  results: Results;
}

/** From stored evidence alone. */
export async function recall(work: Work, commit: string, ours: Check[]): Promise<Earlier> {
  const [projectChecks, evidence] = await Promise.all([
    projectChecksAt(work, commit),
    readEvidence(work.lease, commit),
  ]);
  const checks = [...checkList(projectChecks), ...ours.filter(({ criterionId }) => criterionId)];
  const earlier: Earlier = { commit, checks, counterparts: new Map(), results: new Map() };
  for (const check of ours) {
    const counterpart = counterpartOf(check, ours, checks);
    const result = counterpart && evidence.find((item) => isSameCheck(item, counterpart));
    if (counterpart) earlier.counterparts.set(check, counterpart);
    if (result) earlier.results.set(check, result);
  }
  return earlier;
}

/** Runs the counterparts of `ours` on the earlier commit, now. */
export async function runEarlier(work: Work, earlier: Earlier, ours: Check[], why: string): Promise<Results> {
  const { commit, checks, counterparts } = earlier;
  const wanted = ours.flatMap((check) => counterparts.get(check) ?? []);
  const results = await runAside(work, why, wanted, { commit, checks, judge: baselineStandingOf, retries: false });
  return new Map(
    [...counterparts].flatMap(([check, counterpart]) => {
      const result = ours.includes(check) && results.get(counterpart);
      return result ? [[check, result] as const] : [];
    }),
  );
}

/** Adds to `earlier` the results that it lacks of `ours`, such as those of a check that people set later, and gives them. */
export async function catchUp(work: Work, earlier: Earlier, ours: Check[]): Promise<CheckResult[]> {
  const missing = ours.filter((check) => !earlier.results.has(check));
  const why = `Some checks have not run on ${shortCommit(earlier.commit)} yet. They run there now, for comparison.`;
  const results = await runEarlier(work, earlier, missing, why);
  for (const [check, result] of results) earlier.results.set(check, result);
  return [...results.values()];
}
