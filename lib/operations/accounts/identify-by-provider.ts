import { AppError } from "@/lib/contracts/errors";
import { acrossOrganisations, type Transaction } from "@/lib/platform/database/transactions";
import type { SignIn } from "../access";
import { announceAccessChange } from "../access-changes";
import { insertAccount } from "./insert-account";
import { reclaimAccount } from "./reclaim-account";

/** What GitHub or an OIDC provider says of someone who has signed in there. */
export interface ProviderProfile {
  issuer: string;
  subject: string;
  name: string;
  /** Null unless the provider says that it has verified it. */
  verifiedEmail: string | null;
}

/** The address matters only the first time: after that the person is known by the provider's own id for them. */
export async function identifyByProvider(profile: ProviderProfile): Promise<SignIn> {
  const { issuer, subject } = profile;
  const signIn = await acrossOrganisations(async (tx) => {
    const identity =
      (await tx.identity.findUnique({ where: { issuer_subject: { issuer, subject } } })) ??
      (await tx.identity.create({ data: { issuer, subject, userId: await accountFor(tx, profile) } }));
    const select = { id: true, name: true, sessionVersion: true };
    return tx.user.findUniqueOrThrow({ where: { id: identity.userId }, select });
  });
  announceAccessChange(signIn.id);
  return signIn;
}

async function accountFor(tx: Transaction, { name, verifiedEmail: email }: ProviderProfile): Promise<string> {
  if (!email) throw new AppError("unauthenticated", "The provider has not verified your email address.");

  const user = await tx.user.findUnique({ where: { email } });
  if (user) {
    // Anyone could have signed up with this address, and be waiting for its owner to move in.
    if (!user.emailVerified) await reclaimAccount(tx, user.id, null);
    return user.id;
  }

  const invited = (await tx.invitation.count({ where: { email, expiresAt: { gt: new Date() } } })) > 0;
  return (await insertAccount(tx, { name, email, passwordHash: null, emailVerified: true }, invited)).id;
}
