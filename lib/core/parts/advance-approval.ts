import { AppError } from "@/lib/contracts/errors";
import { recountApprovals } from "../checkpoints/answer";
import { addVote } from "../checkpoints/votes";
import { hasEnded } from "../lookup";
import type { Person } from "../state";
import { recordCommand, type Step } from "../step";

/** One person's vote for the criteria and the first plan of every part. It can be taken back for those still to come. */
export function approveInAdvance(step: Step, by: Person, approved: boolean): void {
  const { manifest, autonomy } = step.run;
  if (!manifest?.parts.length || hasEnded(step))
    throw new AppError("conflict", "This run has no parts that could be approved.");
  if (autonomy !== "standard")
    throw new AppError(
      "conflict",
      `Parts are approved in advance only under standard autonomy, and this run's is ${autonomy}.`,
    );
  if (approved && !step.settings.approvals.eligible.includes(by.id))
    throw new AppError("forbidden", "The project's approval policy does not count your approval here.");

  if (approved === manifest.approvers.some(({ id }) => id === by.id)) return;
  manifest.approvers = approved ? [...manifest.approvers, by] : manifest.approvers.filter(({ id }) => id !== by.id);
  recordCommand(step, by, approved ? "Approve every part in advance" : "Take back the approval of every part");
}

/** They count as the policy is now, like any vote. A plan that changes what was approved still goes to people. */
export function castAdvanceVotes(step: Step): void {
  const checkpoint = step.checkpoints.find(({ subject }) => subject.kind === "plan" && !subject.locked);
  const voters = (step.run.parent?.approvers ?? []).filter(
    ({ id }) => step.settings.approvals.eligible.includes(id) && !checkpoint?.votes.some(({ by }) => by.id === id),
  );
  if (!checkpoint || voters.length === 0) return;

  for (const voter of voters) {
    recordCommand(step, voter, `Approved in advance, with every part: ${checkpoint.question}`);
    addVote(step, checkpoint, voter, null);
  }
  recountApprovals(step);
}
