import { openObstacle } from "../checkpoints/obstacle";
import { openCheckpoint } from "../checkpoints/open";
import type { Reply } from "../checkpoints/read-answer";
import { type Shortfall, shortfallOf } from "../checks/shortfall";
import { endRun } from "../control/end-run";
import { resultFor } from "../gate/ratchet";
import { criteriaNamed, idsOf, isHeld } from "../lookup";
import type { Phase, PhaseResults } from "../phase";
import { endPhase, startPhase } from "../phases/lifecycle";
import { requestPlan } from "../planning/request-plan";
import type { Criterion, Person, RunState } from "../state";
import { recordEvidence, setStage, type Step } from "../step";
import { bullets, counted, listed, shortCommit } from "../text";

const MAX_VERIFY_ROUNDS = 3;

export function unprovenCriteria({ criteria, run }: RunState): Criterion[] {
  return criteria.filter(({ verdict, commit }) => verdict !== "pass" || commit !== run.headCommit);
}

export function startVerify(step: Step): void {
  setStage(step, "verify");
  step.run.agenda.checkedCommit = null;
  startPhase(step, "verify", {
    commit: step.run.headCommit,
    criteria: idsOf(step.criteria.filter(({ command }) => command !== null)),
  });
}

export function onVerified(step: Step, phase: Phase<"verify">, { checks }: PhaseResults["verify"]): void {
  const { commit } = phase.spec;
  const criteria = criteriaNamed(step, phase.spec.criteria);
  recordEvidence(step, phase, checks);
  for (const criterion of criteria) {
    const verdict = resultFor(criterion, checks, commit)?.verdict ?? "inconclusive";
    // One that fails here leaves the ratchet, or no first step towards mending it could merge.
    Object.assign(criterion, { verdict, commit, ratcheted: verdict === "pass" });
  }

  const shortfall = shortfallOf(checks, commit, criteria);
  endPhase(
    step,
    phase,
    shortfall ? "failed" : "passed",
    shortfall?.summary ?? `${counted(checks.length, "check")} passed at ${shortCommit(commit)}`,
  );
  if (shortfall) return sendBack(step, shortfall);

  step.run.agenda.checkedCommit = commit;
  const unconfirmed = unprovenCriteria(step);
  if (unconfirmed.length === 0) return;
  openCheckpoint(step, {
    type: "confirmation",
    subject: { kind: "confirmation", commit, criteria: idsOf(unconfirmed) },
    question: `No command can decide ${listed(idsOf(unconfirmed))}. Can you confirm ${unconfirmed.length === 1 ? "it" : "them"} at ${shortCommit(commit)}?`,
    context: bullets(unconfirmed.map(({ id, text }) => `${id}: ${text}`)),
    options: ["Approve", "Request changes"],
    recommendation: "Look at the result first: only your word proves these.",
  });
}

function sendBack(step: Step, { summary, findings }: Shortfall): void {
  const { counts } = step.run;
  counts.verifyRounds += 1;
  requestPlan(step, {
    reason: `Verification: ${summary}.`,
    directions: ["Add tasks that mend what the findings show."],
    findings,
  });
  if (counts.verifyRounds > MAX_VERIFY_ROUNDS) {
    openObstacle(
      step,
      "stuck",
      `Verification still fails after ${MAX_VERIFY_ROUNDS} rounds of repairs.`,
      findings.join("\n\n"),
    );
  }
}

export function onConfirmationAnswered(
  step: Step,
  { commit, criteria }: { commit: string; criteria: string[] },
  { approved, text }: Reply,
  by: Person,
): void {
  for (const criterion of criteriaNamed(step, criteria)) {
    Object.assign(
      criterion,
      approved
        ? { verdict: "pass", commit, confirmedBy: by.name }
        : { verdict: "pending", commit: null, confirmedBy: null },
    );
  }
  if (!approved)
    requestPlan(step, { reason: `${by.name} did not confirm ${listed(criteria)}.`, directions: [text ?? ""] });
}

/** The only way to `verified`. It waits for the lead, because a message may still change everything. */
export function finishIfProven(step: Step): void {
  const { stage, agenda, headCommit } = step.run;
  const atRest = step.phases.length === 0 && step.messages.length === 0 && !agenda.planning && !isHeld(step);
  if (stage === "verify" && atRest && agenda.checkedCommit === headCommit && unprovenCriteria(step).length === 0)
    endRun(step, "verified");
}
