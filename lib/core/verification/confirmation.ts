import type { VerifierAnswer } from "@/lib/contracts/answers/verifier";
import { openCheckpoint } from "../checkpoints/open";
import type { Reply } from "../checkpoints/read-answer";
import { criteriaNamed, idsOf } from "../lookup";
import { partOfId } from "../parts/part-ids";
import type { Phase } from "../phase";
import { endPhase, startPhase } from "../phases/lifecycle";
import { requestPlan } from "../planning/request-plan";
import type { Criterion, Person } from "../state";
import type { Step } from "../step";
import { bullets, counted, listed, shortCommit } from "../text";
import { hasRoundsLeft, sendBackToPlanner, unprovenCriteria } from "./rounds";

/** What no check has proven goes to the verifier if it has no command, and in the end always to a person. */
export function settleUnproven(step: Step): void {
  const forVerifier = unprovenCriteria(step).filter(({ decidedBy }) => decidedBy === "person");
  if (forVerifier.length === 0) return askToConfirm(step);
  startPhase(
    step,
    "assess",
    { commit: step.run.headCommit, criteria: idsOf(forVerifier) },
    { agent: { role: "verifier", tier: "standard" } },
  );
}

/** The verifier can send work back. It can never pass anything. */
export function onAssessed(step: Step, phase: Phase<"assess">, { results }: VerifierAnswer): void {
  const criteria = criteriaNamed(step, phase.spec.criteria);
  for (const criterion of criteria) {
    const result = results.find(({ id }) => id === criterion.id);
    criterion.assessment = result
      ? { verdict: result.verdict, finding: result.finding, commit: phase.spec.commit }
      : null;
  }

  const doubted = criteria.filter(({ assessment }) => assessment?.verdict === "fail");
  const summary =
    doubted.length > 0
      ? `The verifier finds ${listed(idsOf(doubted))} not met`
      : `Assessed ${counted(criteria.length, "criterion", "criteria")}`;
  endPhase(step, phase, doubted.length > 0 ? "failed" : "passed", summary);
  // Its word is only an opinion, so when the rounds are used up a person judges instead.
  if (doubted.length > 0 && hasRoundsLeft(step))
    sendBackToPlanner(step, { summary, findings: doubted.map(describeUnproven) });
  else askToConfirm(step);
}

function describeUnproven({ id, text, decidedBy, assessment }: Criterion): string {
  if (decidedBy !== "person") return `${id}: ${text}\nIts check was inconclusive.`;
  if (partOfId(id) !== null)
    return `${id}: ${text}\nIt was confirmed for its part, and later work may have changed it.`;
  const opinion = { pass: "finds it met", fail: "finds it not met", inconclusive: "cannot tell" };
  return `${id}: ${text}\n${assessment ? `The verifier, a model, ${opinion[assessment.verdict]}: ${assessment.finding}` : "The verifier did not assess it."}`;
}

export function askToConfirm(step: Step): void {
  const unproven = unprovenCriteria(step);
  const { baseCommit, headCommit: commit } = step.run;
  if (unproven.length === 0) return;
  openCheckpoint(step, {
    type: "confirmation",
    subject: { kind: "confirmation", commit, criteria: idsOf(unproven) },
    question: `No check could decide ${listed(idsOf(unproven))}. Can you confirm ${unproven.length === 1 ? "it" : "them"} at ${shortCommit(commit)}?`,
    context: bullets(unproven.map(describeUnproven)),
    commits: { from: baseCommit, to: commit },
    options: ["Approve", "Request changes"],
    recommendation: "Look at the result first: only your word proves these.",
  });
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
