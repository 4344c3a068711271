import { audit } from "@/lib/engine/audit";
import { recountApprovals } from "@/lib/engine/recount-approvals";
import { type Actor, authorise } from "../access";
import { announceAccessChange } from "../access-changes";
import { settleChange } from "./settle-change";
import { memberAmong, requireMayAssign, withMembers } from "./with-members";

/** Anyone may remove themselves, which is leaving. */
export async function removeMember(actor: Actor, orgId: string, userId: string): Promise<void> {
  const leaving = userId === actor.id;
  await authorise(actor, leaving ? "read" : "member.manage", "organisation", orgId);

  await withMembers(orgId, async (tx, before) => {
    const { name, email, role } = memberAmong(before, userId);
    if (!leaving) requireMayAssign(before, actor, role);

    await tx.member.delete({ where: { orgId_userId: { orgId, userId } } });
    await tx.invitation.deleteMany({ where: { orgId, email } });
    await settleChange(tx, { orgId, userId, role: null, before });
    const summary = leaving ? "Left the organisation" : `Removed ${name} (${email})`;
    await audit(tx, { orgId, actor, action: "member.remove", summary });
  });
  announceAccessChange(userId);
  await recountApprovals(orgId);
}
