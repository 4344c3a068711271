import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { findDrift } from "../database/drift";
import { MIGRATIONS_FOLDER, readMigrations } from "../database/migrations";
import { Refusal } from "../support/refusal";

/** Writes the next migration. Given the whole name of one that exists, such as `0004_budgets`, writes that again. */
export async function main([name]: string[]): Promise<void> {
  if (!name || !/^[a-z0-9_]+$/.test(name)) {
    throw new Refusal("Name the migration in lower case, with underscores: npm run migration -- add_budgets");
  }

  const existing = readMigrations();
  const rewriting = existing.some((migration) => migration.name === name);
  const folder = rewriting ? name : `${String(existing.length + 1).padStart(4, "0")}_${name}`;
  const sql = await findDrift(existing.filter((migration) => migration.name < folder));
  if (sql === undefined) throw new Refusal("The migrations already match prisma/schema.prisma.");

  const file = join(MIGRATIONS_FOLDER, folder, "migration.sql");
  await mkdir(join(MIGRATIONS_FOLDER, folder), { recursive: true });
  await writeFile(file, `${sql.trim()}\n`);
  console.log(`Wrote ${file}. A new table with an orgId also needs: CALL isolate_organisations('"Table"');`);
}
