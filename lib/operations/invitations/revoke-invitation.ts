import { AppError } from "@/lib/contracts/errors";
import { audit } from "@/lib/engine/audit";
import { type Actor, authorise } from "../access";
import { withMembers } from "../members/with-members";

export async function revokeInvitation(actor: Actor, orgId: string, id: string): Promise<void> {
  await authorise(actor, "member.manage", "organisation", orgId);

  await withMembers(orgId, async (tx) => {
    const invitation = await tx.invitation.findUnique({ where: { id } });
    if (!invitation) throw new AppError("not_found", "There is no such invitation. It may have been accepted.");
    await tx.invitation.delete({ where: { id } });
    const summary = `Revoked the invitation of ${invitation.email}`;
    await audit(tx, { orgId, actor, action: "member.invite", summary });
  });
}
