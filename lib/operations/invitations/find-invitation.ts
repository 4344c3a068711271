import type { FoundInvitation } from "@/lib/contracts/links";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { hashToken } from "../tokens/token-secret";
import { invitationView } from "./invitation-view";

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
