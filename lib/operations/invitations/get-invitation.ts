import { AppError } from "@/lib/contracts/errors";
import type { FoundInvitation } from "@/lib/contracts/links";
import { findInvitation } from "./find-invitation";

export function noSuchInvitation(): AppError {
  return new AppError("not_found", "There is no such invitation. It may have been used or revoked.");
}

export async function getInvitation(token: string): Promise<FoundInvitation> {
  const invitation = await findInvitation(token);
  if (!invitation) throw noSuchInvitation();
  return invitation;
}
