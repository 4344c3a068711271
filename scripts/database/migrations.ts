import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Client } from "pg";
import { messageOf, Refusal } from "../support/refusal";

export const MIGRATIONS_FOLDER = "prisma/migrations";

export interface Migration {
  name: string;
  sql: string;
}

// Prisma's own table, so that its tools can read the history.
const CREATE_HISTORY = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    migration_name varchar(255) NOT NULL,
    logs text,
    started_at timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz,
    rolled_back_at timestamptz,
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

export function readMigrations(): Migration[] {
  return readdirSync(MIGRATIONS_FOLDER, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort()
    .map((name) => ({ name, sql: readFileSync(join(MIGRATIONS_FOLDER, name, "migration.sql"), "utf8") }));
}

/** Applies those that are new, each whole or not at all, and returns their names. */
export async function migrate(db: Client, migrations: Migration[]): Promise<string[]> {
  // Held until the connection closes.
  await db.query("SELECT pg_advisory_lock(hashtext('proofline.migrate'))");
  await db.query(CREATE_HISTORY);
  const { rows: applied } = await db.query<{ name: string; checksum: string }>(
    "SELECT migration_name AS name, checksum FROM _prisma_migrations",
  );
  for (const { name, checksum } of applied) {
    const known = migrations.find((migration) => migration.name === name);
    if (!known) throw new Refusal(`The database has migration ${name}, from a newer Proofline. Update this copy.`);
    if (checksumOf(known) !== checksum) {
      throw new Refusal(`Migration ${name} has changed since it was applied. Restore it, and add a new one instead.`);
    }
  }

  const pending = migrations.filter((migration) => !applied.some(({ name }) => name === migration.name));
  for (const migration of pending) await apply(db, migration);
  return pending.map(({ name }) => name);
}

async function apply(db: Client, migration: Migration): Promise<void> {
  await db.query("BEGIN");
  try {
    // Forced policies bind the tables' owner too, and would hide the rows that a migration means to change.
    await db.query("SET LOCAL app.all_orgs = 'on'");
    await db.query(migration.sql);
    await db.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, clock_timestamp(), 1)`,
      [randomUUID(), checksumOf(migration), migration.name],
    );
    await db.query("COMMIT");
  } catch (error) {
    await db.query("ROLLBACK");
    throw new Refusal(`Migration ${migration.name} failed, and was undone: ${messageOf(error)}`);
  }
}

function checksumOf({ sql }: Migration): string {
  return createHash("sha256").update(sql).digest("hex");
}
