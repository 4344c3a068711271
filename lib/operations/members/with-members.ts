import { AppError } from "@/lib/contracts/errors";
import { type MemberView, ROLE_PHRASES } from "@/lib/contracts/members";
import type { MemberRole } from "@/lib/contracts/words";
import { canAssign } from "@/lib/core/permissions";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import type { Actor } from "../access";
import { readMembers } from "./member-view";

/** One change of members or invitations at a time: two owners who remove each other would otherwise both succeed. */
export function withMembers<Result>(
  orgId: string,
  work: (tx: Transaction, members: MemberView[]) => Promise<Result>,
): Promise<Result> {
  return inOrganisation(orgId, async (tx) => {
    await tx.$executeRaw`SELECT FROM "Organisation" WHERE id = ${orgId} FOR NO KEY UPDATE`;
    return work(tx, await readMembers(tx, orgId));
  });
}

export function memberAmong(members: MemberView[], id: string): MemberView {
  const member = members.find((each) => each.id === id);
  if (!member) throw new AppError("not_found", "There is no such member.");
  return member;
}

/** By the actor's role under the lock, which may be lower than the one that they were authorised with. */
export function requireMayAssign(members: MemberView[], actor: Actor, role: MemberRole): void {
  const own = members.find(({ id }) => id === actor.id);
  if (own && canAssign(own.role, role)) return;
  throw new AppError("forbidden", `Your role cannot make, change or remove ${ROLE_PHRASES[role]}. Ask an owner.`);
}
