import type { InvitationView } from "@/lib/contracts/members";
import { memberRoleSchema } from "@/lib/contracts/words";
import type { Invitation } from "@/lib/platform/database/generated/client";

export function invitationView({ id, email, role, invitedByName, expiresAt }: Invitation): InvitationView {
  return {
    id,
    email,
    role: memberRoleSchema.parse(role),
    invitedBy: invitedByName,
    expiresAt: expiresAt.toISOString(),
    expired: expiresAt <= new Date(),
  };
}
