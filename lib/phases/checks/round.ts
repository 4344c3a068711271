import type { Check } from "@/lib/checks/run-check";
import { standsInTheWay } from "@/lib/core/checks/shortfall";
import type { Judgement } from "@/lib/core/checks/standing";
import type { CheckResult } from "@/lib/core/phase";
import type { Session } from "@/lib/sessions/session";
import { inSession, type Work } from "../work";
import { installsFor, withPrerequisites } from "./check-list";
import { keepFailureFiles } from "./failure-files";
import { runIn } from "./run-in";

export type Results = Map<Check, CheckResult>;

/** Checks that run one after another, in a fresh checkout that no agent has touched. */
export interface Round {
  commit: string;
  checks: Check[];
  judge(result: CheckResult, check: Check): Judgement;
  /** Whether a failure that blocks is run once more. */
  retries: boolean;
}

/** A failure does not stop the rest, unless it is an install's: nothing that needs it would then mean anything. */
export async function runRound(work: Work, round: Round): Promise<Results> {
  const { commit, checks } = round;
  const results: Results = new Map();
  if (checks.length === 0) return results;

  const hasFailed = (install: Check) => (results.get(install)?.verdict ?? "pass") !== "pass";
  await inSession(work, { commit, writable: true }, async (session) => {
    for (const check of checks) {
      if (!installsFor(check, checks).some(hasFailed)) results.set(check, await settle(work, session, round, check));
    }
  });
  return results;
}

/** Runs `wanted` of the round's checks for the sake of a comparison, and tells the run's log why. */
export async function runAside(work: Work, why: string, wanted: Check[], round: Round): Promise<Results> {
  if (wanted.length > 0) await work.emit({ type: "notice", text: why });
  return runRound(work, { ...round, checks: withPrerequisites(wanted, round.checks) });
}

async function settle(work: Work, session: Session, round: Round, check: Check): Promise<CheckResult> {
  async function once(): Promise<CheckResult> {
    const since = Date.now();
    const result = await runIn(work, session, round.commit, check);
    const { standing, note } = round.judge(result, check);
    const mayHaveFiles = result.verdict !== "pass" && (check.kind === "test" || check.kind === "criterion");
    const files = mayHaveFiles && (await keepFailureFiles(work, session, since));
    const judged = { ...result, ...files, standing, note: note ?? (result.verdict === "pass" ? result.note : null) };
    // Were it let through, so would be every check that it keeps from running.
    const endsTheList = check.kind === "install" && result.verdict !== "pass";
    return endsTheList && !standsInTheWay(judged) ? { ...judged, standing: "cannot_run" } : judged;
  }

  const first = await once();
  if (!round.retries || first.standing !== "blocks" || first.verdict !== "fail") return first;
  const second = await once();
  if (second.verdict !== "pass" && second.standing !== "inherited") return first;
  const note = ["It failed once, and not when it was run again.", first.note].filter(Boolean).join(" ");
  return { ...second, flaky: true, note: [note, second.note].filter(Boolean).join("\n") };
}
