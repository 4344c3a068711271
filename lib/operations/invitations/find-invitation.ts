import type { InvitationView } from "@/lib/contracts/members";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { hashToken } from "../tokens/token-secret";
import { invitationView } from "./invitation-view";

export interface FoundInvitation extends InvitationView {
  organisation: { id: string; name: string };
}

/** For whoever holds the link. Looking spends nothing. */
export async function findInvitation(token: string): Promise<FoundInvitation | null> {
  const found = await acrossOrganisations((tx) =>
    tx.invitation.findUnique({
      where: { hash: hashToken(token) },
      include: { organisation: { select: { id: true, name: true } } },
    }),
  );
  return found && { ...invitationView(found), organisation: found.organisation };
}
