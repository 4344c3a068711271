import type { Client } from "pg";
import { messageOf, Refusal } from "../support/refusal";
import { restrictedUrl } from "./app-role";
import { withConnection } from "./connection";
import { migrate, readMigrations } from "./migrations";

/** Brings the database up to date as its owner, and returns the address with which the app logs in. */
export async function prepareDatabase(ownerUrl: string, appPassword: string): Promise<string> {
  try {
    return await withConnection(ownerUrl, async (db) => {
      await requireUtf8(db);
      await migrate(db, readMigrations());
      return restrictedUrl(db, ownerUrl, appPassword);
    });
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`The database of DATABASE_URL cannot be used: ${messageOf(error)}`);
  }
}

async function requireUtf8(db: Client): Promise<void> {
  const { rows } = await db.query<{ server_encoding: string }>("SHOW server_encoding");
  const encoding = rows[0]?.server_encoding;
  if (encoding === "UTF8") return;
  throw new Refusal(`The database of DATABASE_URL is encoded as ${encoding}. Create one with ENCODING 'UTF8'.`);
}
