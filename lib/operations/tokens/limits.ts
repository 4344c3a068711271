import type { TokenLimits } from "@/lib/contracts/accounts";
import { AppError } from "@/lib/contracts/errors";

/** The personal token by which someone acts. */
export interface ActingToken {
  id: string;
  /** Null: all of the person's organisations. */
  orgId: string | null;
  readOnly: boolean;
  expiresAt: Date | null;
}

interface Bearer {
  token?: ActingToken;
}

export function limitsOf({ orgId, readOnly, expiresAt }: Omit<ActingToken, "id">): TokenLimits {
  return { orgId, readOnly, expiresAt: expiresAt?.toISOString() ?? null };
}

export function reaches({ token }: Bearer, orgId: string): boolean {
  return !token?.orgId || token.orgId === orgId;
}

export function requireWriting({ token }: Bearer): void {
  if (token?.readOnly) throw new AppError("forbidden", "This token can only read. Use one that may make changes.");
}

/** Whoever can make tokens or change the password has the whole account for good, whatever limits they came with. */
export function requireUnlimited({ token }: Bearer): void {
  if (!token?.orgId && !token?.readOnly && !token?.expiresAt) return;
  throw new AppError(
    "forbidden",
    "A limited token cannot manage tokens or change the account. Sign in, or use a token without limits.",
  );
}
