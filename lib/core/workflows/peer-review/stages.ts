import { type PeerFinding, SEAT_NAMES } from "@/lib/contracts/crew";
import { openObstacle } from "../../checkpoints/obstacle";
import { isKind, taskOf } from "../../lookup";
import { cancelPhases, startPhase, stopPhase } from "../../phases/lifecycle";
import { usableVendors } from "../../recovery/breaker";
import type { Attempt } from "../../state";
import type { Step } from "../../step";
import { bullets } from "../../text";
import { type Builder, buildersOf, isFinal, servesCycle } from "./lookup";
import type { Cycle } from "./state";
import { chooseReviewers, decisionOn, findingsOf } from "./verdicts";

export function setCycleStage(step: Step, attempt: Attempt, cycle: Cycle, stage: Cycle["stage"]): void {
  Object.assign(cycle, { stage, endedAt: stage === "ended" ? step.now : null });
  const { number, decision } = cycle;
  step.events.push({ type: "peer_review", taskId: taskOf(step, attempt).id, cycle: number, stage, decision });
}

/** Every agent stands still. */
export function startReviewers(step: Step, attempt: Attempt, cycle: Cycle, builders: Builder[]): void {
  for (const { seat, commit } of builders) cycle.commits[seat] = commit;
  const subjects = builders.filter(({ seat }) => cycle.triggers.some((trigger) => (trigger.seat ?? seat) === seat));
  // A vendor that was out for a while builds no more in this attempt, but can review once it is back.
  const unready = attempt.crew?.absent?.filter(({ isOutage }) => !isOutage) ?? [];
  const vendors = usableVendors(step).filter((vendor) => !unready.some((out) => out.vendor === vendor));

  setCycleStage(step, attempt, cycle, "reviewing");
  for (const { vendor, of } of chooseReviewers(subjects, vendors)) {
    const agent = { role: "peer_reviewer", duty: "judges", tier: "standard", vendor } as const;
    startPhase(step, "peer_review", { of }, { attempt, agent });
  }
}

/** Every reviewer has ended. */
export function decideCycle(step: Step, attempt: Attempt, cycle: Cycle): void {
  cycle.decision = decisionOn(cycle.reviews);
  if (cycle.decision === "stop") return askPeople(step, attempt, cycle);
  if (cycle.decision === "pause") return askLeadToClarify(step, attempt, cycle);
  endCycle(step, attempt, cycle);
}

export function questionOf(step: Step, attempt: Attempt, { number }: Cycle): string {
  return `Peer review ${number} of ${taskOf(step, attempt).id} found a blocker in attempt ${attempt.number}, so its agents have stopped.`;
}

function askPeople(step: Step, attempt: Attempt, cycle: Cycle): void {
  setCycleStage(step, attempt, cycle, "asking");
  const findings = findingsToPassOn(step, attempt, cycle).map(({ to, text }) => `**${SEAT_NAMES[to]}.** ${text}`);
  const context = `${bullets(findings)}\n\nThe work so far is kept. When you try again, the agents go on with these findings and with whatever you write here.`;
  openObstacle(step, "stuck", questionOf(step, attempt, cycle), context, {
    taskKey: attempt.taskKey,
    attemptId: attempt.id,
  });
}

function askLeadToClarify(step: Step, attempt: Attempt, cycle: Cycle): void {
  setCycleStage(step, attempt, cycle, "clarifying");
  const suggestion = {
    action: "execute_task",
    task_id: taskOf(step, attempt).id,
    retry_context: "Settle each of the reviewers' concerns that is addressed to you before you go on.",
    reasoning: "Several reviewers have concerns.",
    confidence: "medium",
  } as const;
  startPhase(step, "clarify", { suggestion }, { attempt, agent: { role: "lead", tier: "standard" } });
}

/** What an approving reviewer adds at the very end is for people to read: it sends no finished work back. */
function findingsToPassOn(step: Step, attempt: Attempt, cycle: Cycle): PeerFinding[] {
  const seats = buildersOf(step, attempt).map(({ seat }) => seat);
  return cycle.reviews
    .filter(({ verdict }) => verdict !== "approved" || !isFinal(cycle))
    .flatMap((review) => findingsOf(review, seats));
}

/** A running CLI cannot be spoken to, so an agent with something to hear is not thawed: its conversation is resumed. */
export function endCycle(step: Step, attempt: Attempt, cycle: Cycle): void {
  const builders = buildersOf(step, attempt);
  const speaker = cycle.decision === "stop" ? "People" : "The lead";
  const directions = cycle.direction
    ? builders.map(({ seat }) => ({ to: seat, text: `${speaker}: ${cycle.direction}` }))
    : [];
  const findings = [...findingsToPassOn(step, attempt, cycle), ...directions];
  attempt.peerReviews.findings.push(...findings);

  for (const { seat, phase } of builders) {
    if (!phase || !findings.some(({ to }) => to === seat)) continue;
    if (isKind(phase, "execute")) phase.spec.why = "findings";
    stopPhase(step, phase);
  }
  setCycleStage(step, attempt, cycle, "ended");
}

export function callOffCycle(step: Step, attempt: Attempt, cycle: Cycle): void {
  cancelPhases(step, (phase) => phase.attemptId === attempt.id && servesCycle(phase), "There is nothing to review");
  setCycleStage(step, attempt, cycle, "ended");
}
