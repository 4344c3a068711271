import type { Client } from "pg";
import { type EncryptionKeys, resealSecret } from "@/lib/platform/secrets";

interface SealedColumn {
  table: string;
  column: string;
  /** A JSON list whose items each have a `sealed` field. */
  isList: boolean;
}

export interface Tally {
  resealed: number;
  /** Sealed with neither key. They are left as they are. */
  unreadable: number;
}

/** By name, so that a column that a later migration adds is covered too. */
export async function sealedColumns(db: Client): Promise<SealedColumn[]> {
  const { rows } = await db.query<SealedColumn>(`
    SELECT table_name AS table, column_name AS column, data_type = 'jsonb' AS "isList"
    FROM information_schema.columns
    WHERE table_schema = current_schema
      AND (column_name LIKE 'sealed%' OR (table_name, column_name) = ('Project', 'variables'))
    ORDER BY 1, 2`);
  return rows;
}

/** Puts every stored secret under the first key. Safe while Proofline runs, and safe to do again. */
export async function resealAll(db: Client, keys: EncryptionKeys): Promise<Tally> {
  const tally = { resealed: 0, unreadable: 0 };
  function reseal(sealed: string): string {
    const fresh = resealSecret(sealed, keys);
    if (fresh === null) tally.unreadable += 1;
    else if (fresh !== sealed) tally.resealed += 1;
    return fresh ?? sealed;
  }
  const resealList = (json: string): string =>
    JSON.stringify(
      (JSON.parse(json) as { sealed: string }[]).map((item) => ({ ...item, sealed: reseal(item.sealed) })),
    );

  await db.query("SET app.all_orgs = 'on'");
  for (const sealed of await sealedColumns(db)) await rewrite(db, sealed, sealed.isList ? resealList : reseal);
  return tally;
}

/** The rows stay locked in between, so that a secret which someone changes meanwhile is not put back. */
async function rewrite(db: Client, sealed: SealedColumn, change: (text: string) => string): Promise<void> {
  const [table, column] = [db.escapeIdentifier(sealed.table), db.escapeIdentifier(sealed.column)];
  await db.query("BEGIN");
  const { rows } = await db.query<{ place: string; text: string }>(
    `SELECT ctid AS place, ${column}::text AS text FROM ${table} WHERE ${column}::text <> '[]' FOR NO KEY UPDATE`,
  );
  await db.query(
    `UPDATE ${table} SET ${column} = fresh.value::${sealed.isList ? "jsonb" : "text"}
     FROM unnest($1::tid[], $2::text[]) AS fresh(place, value) WHERE ${table}.ctid = fresh.place`,
    [rows.map(({ place }) => place), rows.map(({ text }) => change(text))],
  );
  await db.query("COMMIT");
}
