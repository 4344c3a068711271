import { AppError } from "@/lib/contracts/errors";
import type { MemberView } from "@/lib/contracts/members";
import { type MemberRole, memberRoleSchema } from "@/lib/contracts/words";
import { canAssign } from "@/lib/core/permissions";
import type { Transaction } from "@/lib/platform/database/transactions";
import { readMembers } from "./member-view";
import { tellOfUnmetPolicies } from "./unmet-policies";

interface Change {
  orgId: string;
  userId: string;
  /** Null: they are no longer a member. */
  role: MemberRole | null;
  before: MemberView[];
}

/** What follows from a member's new role or removal, in the transaction that wrote it. */
export async function settleChange(tx: Transaction, { orgId, userId, role, before }: Change): Promise<void> {
  const after = await readMembers(tx, orgId);
  if (!after.some((member) => member.role === "owner")) {
    throw new AppError("conflict", "An organisation always keeps an owner. Make someone else an owner first.");
  }

  // Or someone could keep a way back in, by inviting a second address of their own.
  const beyondThem = memberRoleSchema.options.filter((offered) => !role || !canAssign(role, offered));
  await tx.invitation.deleteMany({ where: { orgId, invitedById: userId, role: { in: beyondThem } } });
  await tellOfUnmetPolicies(tx, orgId, before, after);
}
