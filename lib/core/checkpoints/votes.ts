import { AppError } from "@/lib/contracts/errors";
import type { ApprovalPolicy } from "@/lib/contracts/projects";
import type { MemberRole } from "@/lib/contracts/words";
import { can } from "../permissions";
import type { Checkpoint, Person, RunState } from "../state";
import type { Step } from "../step";
import { formOf } from "./form";
import type { Reply } from "./read-answer";

export function eligibleApprovers(
  { from, starterCounts }: ApprovalPolicy,
  members: { id: string; role: MemberRole }[],
  starterId: string,
): string[] {
  const named = ({ id, role }: { id: string; role: MemberRole }) =>
    Array.isArray(from) ? from.includes(id) : from === "members" || role === "admin" || role === "owner";
  return members
    .filter(
      (member) => can(member.role, "checkpoint.answer") && named(member) && (starterCounts || member.id !== starterId),
    )
    .map(({ id }) => id);
}

/** An approval is one vote among those that the policy asks for. Any other answer decides alone. */
export function isVote({ subject }: Checkpoint, { approved }: Reply): boolean {
  return approved && formOf(subject) === "approval";
}

export function whyNoVote({ settings }: RunState, { votes }: Checkpoint, person: Person): AppError | null {
  if (!settings.approvals.eligible.includes(person.id)) {
    return new AppError(
      "forbidden",
      "The project's approval policy does not count your approval here. You can still comment, or request changes.",
    );
  }
  return votes.some(({ by }) => by.id === person.id)
    ? new AppError("conflict", "You have approved this already. It waits for someone else.")
    : null;
}

export function addVote(step: Step, checkpoint: Checkpoint, by: Person, text: string | null): void {
  setVotes(step, checkpoint, [...checkpoint.votes, { by, text, at: step.now }]);
}

/** The votes of people who no longer count are dropped, so they do not return with them. */
export function setVotes(step: Step, checkpoint: Checkpoint, votes: Checkpoint["votes"]): void {
  const { required, eligible } = step.settings.approvals;
  checkpoint.votes = votes.filter(({ by }) => eligible.includes(by.id));
  step.events.push({
    type: "checkpoint.votes",
    checkpointId: checkpoint.id,
    approvals: checkpoint.votes.length,
    required,
  });
}

export function hasEnoughVotes({ settings }: RunState, { votes }: Checkpoint): boolean {
  return votes.length >= settings.approvals.required;
}
