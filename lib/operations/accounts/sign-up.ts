import type { SignUp } from "@/lib/contracts/accounts";
import { AppError } from "@/lib/contracts/errors";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { rateLimit } from "@/lib/platform/rate-limit";
import { findInvitation } from "../invitations/find-invitation";
import { insertAccount } from "./insert-account";
import { mailLink } from "./links";
import { hashPassword } from "./passwords";
import { config } from "@/lib/platform/config";

// One count for the whole service: a caller's address is known only from a header that the caller can write.
const signUps = rateLimit({
  name: "sign-up",
  attempts: () => config().limits.signUpsPerMinute,
  perSeconds: 60,
  refusal: "Too many people are signing up at once.",
});

/** Also makes the person's first organisation, unless they come with an invitation. */
export async function signUp({
  name,
  email,
  password,
  invitation,
}: SignUp): Promise<{ id: string; orgId: string | null }> {
  await signUps.take("everyone");
  if (invitation) await requireInvitation(invitation, email);

  const account = { name, email, passwordHash: await hashPassword(password), emailVerified: false };
  const made = await acrossOrganisations((tx) => insertAccount(tx, account, Boolean(invitation)));
  await mailLink("verify", { id: made.id, email });
  return made;
}

async function requireInvitation(token: string, email: string): Promise<void> {
  const invitation = await findInvitation(token);
  if (invitation?.email === email && !invitation.expired) return;
  throw new AppError("forbidden", "The invitation is for another address, or no longer works. Ask for a new one.");
}
