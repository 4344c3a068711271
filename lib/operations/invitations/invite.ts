import { INVITATION_DAYS, type IssuedInvitation, type NewInvitation, ROLE_PHRASES } from "@/lib/contracts/members";
import { oneLine } from "@/lib/core/text";
import { audit } from "@/lib/engine/audit";
import { type Mail, sendMailInBackground } from "@/lib/integrations/mail";
import { isLoopbackHost } from "@/lib/platform/address-guard";
import { config } from "@/lib/platform/config";
import { newId } from "@/lib/platform/ids";
import { rateLimit } from "@/lib/platform/rate-limit";
import { type Actor, authorise } from "../access";
import { requireMayAssign, withMembers } from "../members/with-members";
import { hashToken, newLinkToken } from "../tokens/token-secret";
import { invitationView } from "./invitation-view";

const LIFETIME_MS = INVITATION_DAYS * 24 * 3_600_000;

const LOOPBACK_WARNING =
  "This link is a loopback address, so it opens only on the machine that runs Proofline. " +
  "To invite people on other machines, start Proofline with PROOFLINE_HOST and PROOFLINE_URL set.";

const invitations = rateLimit({
  name: "invitation",
  attempts: 100,
  perSeconds: 3600,
  refusal: "You have made too many invitations.",
});

/** Replaces any earlier invitation to the same address, whose link then stops working. */
export async function invite(
  actor: Actor,
  orgId: string,
  { email, role, mail = true }: NewInvitation,
): Promise<IssuedInvitation> {
  await authorise(actor, "member.manage", "organisation", orgId);
  await invitations.take(actor.id);
  const token = newLinkToken();

  const { row, isMember } = await withMembers(orgId, async (tx, members) => {
    requireMayAssign(members, actor, role);
    await tx.invitation.deleteMany({ where: { orgId, email } });
    const from = { orgId, invitedById: actor.id, invitedByName: actor.name };
    const link = { hash: hashToken(token), expiresAt: new Date(Date.now() + LIFETIME_MS) };
    const data = { id: newId("inv"), email, role, ...from, ...link };
    await audit(tx, { orgId, actor, action: "member.invite", summary: `Invited ${email} as ${ROLE_PHRASES[role]}` });
    return {
      row: await tx.invitation.create({ data, include: { organisation: true } }),
      isMember: members.some((member) => member.email === email),
    };
  });

  const url = `${config().url}/invitations/${token}`;
  const warnings = [
    ...(isLoopbackHost(new URL(url).hostname) ? [LOOPBACK_WARNING] : []),
    ...(isMember ? [`${email} is a member already. Accepting will not change their role.`] : []),
  ];
  const issued = { ...invitationView(row), token, url, mailed: mail && config().smtp !== null, warnings };
  if (mail) sendMailInBackground(invitationMail(issued, row.organisation.name));
  return issued;
}

function invitationMail({ email, role, invitedBy, url }: IssuedInvitation, organisation: string): Mail {
  // On one line, so that a name cannot pass for a paragraph or a link of ours.
  const invited = oneLine(`${invitedBy} invited you to ${organisation}`, 250);
  return {
    to: email,
    subject: invited,
    text: [
      `${invited} on Proofline, as ${ROLE_PHRASES[role]}.`,
      url,
      `The link works once, for ${INVITATION_DAYS} days, and only for ${email}.`,
    ].join("\n\n"),
  };
}
