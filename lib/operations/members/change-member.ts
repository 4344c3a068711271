import { type MemberChange, type MemberView, ROLE_PHRASES } from "@/lib/contracts/members";
import { audit } from "@/lib/engine/audit";
import { recountApprovals } from "@/lib/engine/recount-approvals";
import { type Actor, authorise } from "../access";
import { settleChange } from "./settle-change";
import { memberAmong, requireMayAssign, withMembers } from "./with-members";

export async function changeMember(
  actor: Actor,
  orgId: string,
  userId: string,
  { role }: MemberChange,
): Promise<MemberView> {
  await authorise(actor, "member.manage", "organisation", orgId);

  const changed = await withMembers(orgId, async (tx, before) => {
    const member = memberAmong(before, userId);
    requireMayAssign(before, actor, member.role);
    requireMayAssign(before, actor, role);
    if (member.role === role) return member;

    await tx.member.update({ where: { orgId_userId: { orgId, userId } }, data: { role } });
    await settleChange(tx, { orgId, userId, role, before });
    const summary = `Made ${member.name} (${member.email}) ${ROLE_PHRASES[role]} instead of ${ROLE_PHRASES[member.role]}`;
    await audit(tx, { orgId, actor, action: "member.role", summary });
    return { ...member, role };
  });
  await recountApprovals(orgId);
  return changed;
}
