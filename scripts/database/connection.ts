import { Client } from "pg";

export async function withConnection<Result>(url: string, work: (db: Client) => Promise<Result>): Promise<Result> {
  const db = new Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
  // A lost connection also fails the query that is waiting on it.
  db.on("error", () => {});
  await db.connect();
  try {
    return await work(db);
  } finally {
    await db.end();
  }
}

/** The same server and login, and another database. */
export function withDatabaseName(url: string, name: string): string {
  return Object.assign(new URL(url), { pathname: `/${name}` }).href;
}

/** Makes the database unless it is there, and returns its address. */
export async function ensureDatabase(serverUrl: string, name: string, template = "template0"): Promise<string> {
  await withConnection(serverUrl, async (db) => {
    const { rowCount } = await db.query("SELECT FROM pg_database WHERE datname = $1", [name]);
    if (rowCount) return;
    await db.query(`CREATE DATABASE ${db.escapeIdentifier(name)} TEMPLATE ${db.escapeIdentifier(template)}`);
  });
  return withDatabaseName(serverUrl, name);
}
