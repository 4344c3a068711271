import { Client } from "pg";
import { config } from "./config";

/** An advisory lock of Postgres, which a backup holds alone. */
export const BACKUP_LOCK = "hashtext('proofline.backup')";

/** For removing what a backup's view of the database may still refer to. Skipped while one runs; one waits for it. */
export async function unlessBackingUp(work: () => Promise<void>): Promise<void> {
  // Not from the pool: the lock lasts as long as this connection, and the work may take minutes.
  const db = new Client({ connectionString: config().databaseUrl, connectionTimeoutMillis: 10_000 });
  await db.on("error", () => {}).connect();
  try {
    const { rows } = await db.query<{ held: boolean }>(`SELECT pg_try_advisory_lock_shared(${BACKUP_LOCK}) AS held`);
    if (rows[0]?.held) await work();
  } finally {
    await db.end();
  }
}
