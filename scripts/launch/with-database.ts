import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { withConnection, withDatabaseName } from "../database/connection";
import { adminUrl } from "../services/postgres";
import type { Service } from "../services/supervisor";
import { messageOf, Refusal } from "../support/refusal";
import { claimDataFolder } from "./data-folder";
import { EMBEDDED_DATABASE, embeddedPostgres, provideDatabase } from "./servers";
import type { Settings } from "./settings";

/** For a command that is not the server. Gives the owner's address, starting our own Postgres meanwhile if need be. */
export async function withDatabase<Result>(
  settings: Settings,
  work: (ownerUrl: string) => Promise<Result>,
): Promise<Result> {
  const started: Service[] = [];
  try {
    const ownerUrl = await provideDatabase(settings, started);
    const trouble = await troubleWith(ownerUrl);
    if (trouble) throw new Refusal(`The database of DATABASE_URL cannot be used: ${trouble}`);
    return await work(ownerUrl);
  } finally {
    await Promise.all(started.map(({ stop }) => stop()));
  }
}

/** The same, for a Proofline that exists and may be running. */
export async function withLiveDatabase<Result>(
  settings: Settings,
  work: (ownerUrl: string) => Promise<Result>,
): Promise<Result> {
  if (settings.databaseUrl) return withDatabase(settings, work);
  requireEmbeddedDatabase(settings);
  const running = runningAddress(settings);
  if (running && !(await troubleWith(running))) return work(running);
  claimDataFolder(settings.dataDir);
  return withDatabase(settings, work);
}

export function requireEmbeddedDatabase({ dataDir }: Settings): void {
  if (existsSync(join(dataDir, "postgres"))) return;
  throw new Refusal(`There is no database in ${dataDir}. Set PROOFLINE_DATA_DIR or DATABASE_URL as for the server.`);
}

function runningAddress(settings: Settings): string | undefined {
  const server = embeddedPostgres(settings);
  const pidFile = join(server.folder, "postmaster.pid");
  const [, , , port] = existsSync(pidFile) ? readFileSync(pidFile, "utf8").split("\n") : [];
  return port && withDatabaseName(adminUrl({ ...server, port: Number(port) }), EMBEDDED_DATABASE);
}

function troubleWith(url: string): Promise<string | undefined> {
  return withConnection(url, () => Promise.resolve(undefined)).catch(messageOf);
}
