import type { MemberRole } from "@/lib/contracts/words";
import { can, type Permission } from "../permissions";
import type { Checkpoint } from "../state";
import { formOf } from "./form";

/** A member may press "Try again" at all but the first, but only an admin can mend what stopped the run. */
const NEEDS: Partial<Record<ReturnType<typeof formOf>, Permission>> = {
  run_budget: "run.budget",
  organisation_budget: "organisation.change",
  provider: "provider.change",
  network: "project.change",
};

/** The members who can move an open checkpoint on. `eligible`: the ids of those whose approval counts. */
export function awaitedAt<Member extends { id: string; role: MemberRole }>(
  { subject, votes }: Pick<Checkpoint, "subject" | "votes">,
  members: Member[],
  eligible: string[],
): Member[] {
  const holder = subject.kind === "taken_over" && members.find(({ id }) => id === subject.by.id);
  if (holder && can(holder.role, "task.take_over")) return [holder];
  const form = formOf(subject);
  return members.filter(({ id, role }) =>
    form === "approval"
      ? eligible.includes(id) && !votes.some(({ by }) => by.id === id)
      : can(role, NEEDS[form] ?? "checkpoint.answer"),
  );
}
