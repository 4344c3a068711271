import { AppError } from "@/lib/contracts/errors";
import { ROLE_PHRASES } from "@/lib/contracts/members";
import { audit } from "@/lib/engine/audit";
import { recountApprovals } from "@/lib/engine/recount-approvals";
import type { Actor } from "../access";
import { requireVerification } from "../accounts/verification";
import { withMembers } from "../members/with-members";
import { getInvitation, noSuchInvitation } from "./get-invitation";

/** It does not verify the address, because whoever invites also holds the link. A member keeps the role they have. */
export async function acceptInvitation(actor: Actor, token: string): Promise<{ orgId: string }> {
  const invitation = await getInvitation(token);
  const { id, email, role, invitedBy, expired } = invitation;
  if (expired) throw new AppError("conflict", `This invitation has expired. Ask ${invitedBy} for a new one.`);

  const orgId = invitation.organisation.id;
  await withMembers(orgId, async (tx, members) => {
    const user = await tx.user.findUniqueOrThrow({ where: { id: actor.id } });
    if (user.email !== email) {
      throw new AppError("forbidden", `This invitation is for ${email}. Switch to that account to accept it.`);
    }
    await requireVerification(tx, actor.id);
    if ((await tx.invitation.deleteMany({ where: { id } })).count === 0) throw noSuchInvitation();
    if (members.some((member) => member.id === actor.id)) return;

    await tx.member.create({ data: { orgId, userId: actor.id, role } });
    const summary = `Joined as ${ROLE_PHRASES[role]} with the address ${email}, invited by ${invitedBy}`;
    await audit(tx, { orgId, actor, action: "member.join", summary });
  });
  await recountApprovals(orgId);
  return { orgId };
}
