// What must leave for another server is a row, written in the transaction that causes it and sent by any worker.
import { Prisma } from "@/lib/platform/database/generated/client";
import { acrossOrganisations, type Transaction } from "@/lib/platform/database/transactions";

const SENT_AT_ONCE = 8;

/** Their rows stay, and can become due again. */
type LastingTable = "PullRequest" | "IssueRun" | "WebhookDelivery";

export interface Outbox<Table = LastingTable> {
  table: Table;
  maxTries: number;
  /** After the first failure. It doubles with each one. */
  firstWaitSeconds: number;
  /** For this long, no other worker takes a row that is being tried. */
  longestTrySeconds: number;
}

interface Tried {
  id: string;
  attempts: number;
  revision: number;
}

const named = (table: string): Prisma.Sql => Prisma.raw(`"${table}"`);

/**
 * Hands some of the due rows to `send`, and says whether there were any. The next try is scheduled before this one
 * begins, so a crash is just another failure. Retries wait for new rows. Any number may run at once.
 */
export async function sendDue<Row>(
  { table, firstWaitSeconds, longestTrySeconds }: Outbox<LastingTable | "Notice">,
  send: (row: Row) => Promise<void>,
  only = Prisma.sql`TRUE`,
): Promise<boolean> {
  const claimed = await acrossOrganisations(
    (tx) => tx.$queryRaw<Row[]>`
      WITH due AS MATERIALIZED (
        SELECT id FROM ${named(table)} WHERE ${only} AND "dueAt" <= now()::timestamptz(3)
        ORDER BY attempts, "dueAt" LIMIT ${SENT_AT_ONCE} FOR UPDATE SKIP LOCKED
      )
      UPDATE ${named(table)} claimed
      SET attempts = attempts + 1,
          "dueAt" = now() + make_interval(secs => greatest(${firstWaitSeconds} * 2 ^ attempts, ${longestTrySeconds}))
      FROM due WHERE claimed.id = due.id
      RETURNING claimed.*`,
  );
  // One row's trouble must not end the round while the others are still under way.
  const results = await Promise.allSettled(claimed.map(send));
  for (const result of results) if (result.status === "rejected") throw result.reason;
  return claimed.length > 0;
}

/** Ends a try, and says whether another follows: after a passing failure, or at once if there was news meanwhile. */
export async function settle(
  tx: Transaction,
  { table, maxTries, firstWaitSeconds }: Outbox,
  { id, attempts, revision }: Tried,
  mayWorkLater: boolean,
): Promise<boolean> {
  const waitSeconds = mayWorkLater && attempts < maxTries ? firstWaitSeconds * 2 ** (attempts - 1) : null;
  const [row] = await tx.$queryRaw<{ dueAt: Date | null }[]>`
    UPDATE ${named(table)}
    SET "dueAt" = now() + make_interval(secs => CASE revision WHEN ${revision} THEN ${waitSeconds}::float ELSE 0 END)
    WHERE id = ${id} RETURNING "dueAt"`;
  return Boolean(row?.dueAt);
}

/** There is something new to send. A row that is due already keeps its turn, so that no two workers try it at once. */
export async function markDue(tx: Transaction, table: LastingTable, id: string): Promise<void> {
  await tx.$executeRaw`
    UPDATE ${named(table)} SET revision = revision + 1, attempts = 0, "dueAt" = coalesce("dueAt", now()) WHERE id = ${id}`;
}

/** A person does not want to wait for the next try. */
export async function markDueNow(tx: Transaction, table: LastingTable, id: string): Promise<void> {
  await tx.$executeRaw`UPDATE ${named(table)} SET revision = revision + 1, attempts = 0, "dueAt" = now() WHERE id = ${id}`;
}
