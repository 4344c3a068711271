import type { Clarification } from "@/lib/contracts/answers/crew";
import type { PeerVerdict } from "@/lib/contracts/crew";
import { attemptOf, taskOf } from "../../lookup";
import type { Phase, PhaseResults } from "../../phase";
import { makeLatestAuthor } from "../../phases/authors";
import { endPhase } from "../../phases/lifecycle";
import { recordDecision, type Step } from "../../step";
import { shorten } from "../../text";
import { buildersOf, mustBeInCycle, openCycleOf } from "./lookup";
import { endCycle } from "./stages";

const MAX_TEXT_LENGTH = 3000;
const VERDICTS: Record<PeerVerdict, string> = { approved: "Approved", concerns: "Concerns", blocker: "Blocker" };

/** `commit` holds the files of a phase whose processes have stopped. They also outlast its worker from here on. */
export function onFrozen(step: Step, phase: Phase, commit: string): void {
  const attempt = attemptOf(step, phase);
  const cycle = openCycleOf(attempt);
  const builder = buildersOf(step, attempt).find((other) => other.phase === phase);
  if (cycle?.stage !== "freezing" || !builder) return;
  cycle.commits[builder.seat] = commit;
  phase.snapshot = { commit, conversation: phase.snapshot?.conversation ?? null };
  makeLatestAuthor(taskOf(step, attempt), builder.vendor);
}

export function onPeerReviewed(step: Step, phase: Phase<"peer_review">, review: PhaseResults["peer_review"]): void {
  if (!phase.agent) throw new Error(`The phase ${phase.id} has no agent.`);
  const { vendor } = phase.agent;
  const { of } = phase.spec;
  const { verdict, summary, findings } = review;
  const attempt = attemptOf(step, phase);

  mustBeInCycle(attempt).reviews.push({
    vendor,
    of: [...of],
    ownWork: buildersOf(step, attempt).some((builder) => of.includes(builder.seat) && builder.vendor === vendor),
    verdict,
    summary: shorten(summary, MAX_TEXT_LENGTH),
    findings: findings.map(({ to, text }) => ({ to, text: shorten(text, MAX_TEXT_LENGTH) })),
  });
  const said = verdict ? VERDICTS[verdict] : "No usable review";
  endPhase(step, phase, verdict === "approved" ? "passed" : "failed", `${said}: ${summary}`);
}

export function onClarified(step: Step, phase: Phase<"clarify">, { retry_context, reasoning }: Clarification): void {
  const attempt = attemptOf(step, phase);
  const cycle = mustBeInCycle(attempt);
  cycle.direction = shorten(retry_context, MAX_TEXT_LENGTH * 3);
  endPhase(step, phase, "passed", retry_context);
  recordDecision(step, {
    by: retry_context === phase.spec.suggestion.retry_context ? "rule" : "lead",
    who: null,
    trigger: null,
    summary: `Clarify ${phase.taskId}`,
    reason: reasoning,
    refusal: null,
  });
  endCycle(step, attempt, cycle);
}
