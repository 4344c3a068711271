import { createHash } from "node:crypto";
import { AppError } from "@/lib/contracts/errors";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";

interface Repeatable {
  orgId: string;
  userId: string;
  /** Without one, every request counts as new. */
  key: string | undefined;
  /** All that was asked, as JSON: the operation, its target and its input. */
  asked: unknown;
}

/** Stores the key. It must be called in the transaction that makes the thing, which fails if the key is taken. */
type Remember = (tx: Transaction, made: { runId: string; madeId: string }) => Promise<void>;

/** Makes a thing once for each key, and returns its id. A request that fails leaves its key unused. */
export async function onceForKey(
  { orgId, userId, key, asked }: Repeatable,
  make: (remember: Remember) => Promise<string>,
): Promise<string> {
  if (key === undefined) return make(() => Promise.resolve());
  const owned = { orgId, userId, key };
  const fingerprint = createHash("sha256").update(JSON.stringify(asked)).digest("hex");

  async function madeEarlier(): Promise<string | undefined> {
    const stored = await inOrganisation(orgId, (tx) =>
      tx.idempotencyKey.findUnique({ where: { orgId_userId_key: owned } }),
    );
    if (stored && stored.fingerprint !== fingerprint) {
      throw new AppError("conflict", "This idempotency key was used for a different request. Give each its own.");
    }
    return stored?.madeId;
  }

  const earlier = await madeEarlier();
  if (earlier) return earlier;
  try {
    return await make(async (tx, made) => {
      await tx.idempotencyKey.create({ data: { ...owned, fingerprint, ...made } });
    });
  } catch (error) {
    // Of requests that race, the primary key lets one commit. The others are rolled back, and answer as that one.
    const winner = await madeEarlier();
    if (winner) return winner;
    throw error;
  }
}
