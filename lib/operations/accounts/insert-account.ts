import { AppError } from "@/lib/contracts/errors";
import { shorten } from "@/lib/core/text";
import { config } from "@/lib/platform/config";
import type { Transaction } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";
import { insertOrganisation } from "../organisations/insert-organisation";

interface NewAccount {
  name: string;
  email: string;
  passwordHash: string | null;
  emailVerified: boolean;
}

/** Someone who is invited has an organisation to go to. Anyone else gets their own. `tx` spans organisations. */
export async function insertAccount(
  tx: Transaction,
  account: NewAccount,
  invited: boolean,
): Promise<{ id: string; orgId: string | null }> {
  if (config().invitationOnly && !invited) await requireFirstAccount(tx);

  const id = newId("usr");
  const { count } = await tx.user.createMany({ data: { id, ...account }, skipDuplicates: true });
  if (count === 0) throw new AppError("conflict", "There is already an account with this email address. Sign in.");
  if (invited) return { id, orgId: null };

  const orgId = newId("org");
  await insertOrganisation(tx, { id: orgId, name: `${shorten(account.name, 80)}'s organisation`, ownerId: id });
  return { id, orgId };
}

/** Locked, so that only one of two people who sign up at once is the first. */
async function requireFirstAccount(tx: Transaction): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('first account'))`;
  if (!(await tx.user.findFirst({ select: { id: true } }))) return;
  throw new AppError("forbidden", "Signing up here takes an invitation. Open the link in yours, or ask for one.");
}
