import type { AccountView } from "@/lib/contracts/accounts";
import { AppError } from "@/lib/contracts/errors";
import { config } from "@/lib/platform/config";
import type { Transaction } from "@/lib/platform/database/transactions";

export function verificationOf(emailVerified: boolean): AccountView["verification"] {
  if (emailVerified) return "verified";
  return config().verificationRequired ? "required" : "unverified";
}

/** Refuses only where the operator requires a verified address. */
export async function requireVerification(tx: Transaction, userId: string): Promise<void> {
  if (!config().verificationRequired) return;
  if ((await tx.user.count({ where: { id: userId, emailVerified: true } })) > 0) return;
  throw new AppError("forbidden", `Verify your email address first, at ${config().url}/verify-email.`);
}
