import type { Check } from "@/lib/checks/run-check";
import { standsInTheWay } from "@/lib/core/checks/shortfall";
import { type Judgement, standingOf } from "@/lib/core/checks/standing";
import type { CheckResult, PhaseResults } from "@/lib/core/phase";
import { shortCommit } from "@/lib/core/text";
import type { Work } from "../work";
import { compareAuditsAfresh } from "./audits";
import { prepare, withOwnFaults } from "./check-commit";
import { type Earlier, recall, runEarlier } from "./earlier-results";
import { runRoundReusing } from "./reuse";
import type { Results } from "./round";
import { findWeakenedTests } from "./weakened-tests";

/** The gate's checks of `commit`, which is a candidate on top of the run's head. */
export async function checkLanding(
  work: Work<"checks">,
  commit: string,
): Promise<Pick<PhaseResults["checks"], "checks" | "weakened">> {
  const { spec } = work.phase;
  const { checks, base, lateBaseline } = await prepare(work, commit, spec.head, spec.criteria);
  const head = spec.head === base.commit ? base : await recall(work, spec.head, checks);
  const judge = (result: CheckResult, check: Check) =>
    standingAtGate(result, base.results.get(check), head.results.get(check));

  const results = await runRoundReusing(work, { commit, checks, judge, retries: true });
  await tryFailuresOnHead(work, head, results);
  await compareAuditsAfresh(work, head, results);
  const isHeldBack = [...results.values()].some(standsInTheWay);
  return {
    checks: [...lateBaseline, ...withOwnFaults(work, [...results.values()], "candidate")],
    weakened: isHeldBack ? [] : await findWeakenedTests(work, { base, head, commit, checks, results }),
  };
}

/** Where the base can say nothing, a pass on the head still shows that the candidate made the difference. */
function standingAtGate(result: CheckResult, onBase?: CheckResult, onHead?: CheckResult): Judgement {
  const judgement = standingOf(result, onBase ?? null);
  const isUnclear = judgement.standing === "not_proven" || judgement.standing === "cannot_run";
  return isUnclear && onHead?.verdict === "pass" ? standingOf(result, onHead) : judgement;
}

/** A check that has begun to fail without the candidate too is no fault of the candidate's. */
async function tryFailuresOnHead(work: Work, head: Earlier, results: Results): Promise<void> {
  const suspects = [...results.keys()].filter(
    (check) =>
      check.kind !== "audit" && results.get(check)?.standing === "blocks" && heldOnHead(work, head.results.get(check)),
  );
  const place = shortCommit(head.commit);
  const why = `What failed now runs on ${place}, without this task's change, to see whether it fails there too.`;

  for (const [check, now] of await runEarlier(work, head, suspects, why)) {
    const result = results.get(check);
    if (!result || standingOf(now, head.results.get(check) ?? null).standing !== "blocks") continue;
    const note = [`It fails on ${place} too, where it once did not.`, result.note].filter(Boolean).join("\n");
    results.set(check, { ...result, standing: "fails_on_head", note });
  }
}

/** A criterion that was amended since it passed has left the ratchet. */
function heldOnHead({ state }: Work, result?: CheckResult): boolean {
  if (!result?.criterionId) return result?.standing === "passes" || result?.standing === "inherited";
  return (
    result.verdict === "pass" && state.criteria.some(({ id, ratcheted }) => id === result.criterionId && ratcheted)
  );
}
