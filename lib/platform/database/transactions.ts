import { PrismaPg } from "@prisma/adapter-pg";
import { Pool } from "pg";
import { config } from "../config";
import { isOutOfSpace } from "../full-disk";
import { repeatedWarning } from "../repeated-warning";
import { singleton } from "../singleton";
import { type Prisma, PrismaClient } from "./generated/client";
import { noteOutage } from "./outage";
import { statementName } from "./statement-name";

export type Transaction = Prisma.TransactionClient;

const LIMITS = { maxWait: 15_000, timeout: 30_000 };

const SETTINGS = [
  // Prisma reads times as UTC whatever the session's zone is.
  "timezone=UTC",
  // A process that is frozen or cut off gives up its locks before the leases of those who wait for them run out.
  "idle_in_transaction_session_timeout=8s",
  "tcp_user_timeout=8s",
  // Or each of its transactions that were waiting would take the lock in turn.
  "lock_timeout=10s",
];

interface Database {
  pool: Pool;
  client: PrismaClient;
}

const shared = singleton<{ open?: Database }>("database", () => ({}));
const database = (): Database => (shared().open ??= openDatabase());

export const connectionPool = (): Pool => database().pool;

function openDatabase(): Database {
  const pool = new Pool({
    connectionString: withSettings(config().databaseUrl),
    max: config().databaseConnections,
    // A server that vanished without a word would otherwise hold its place in the pool for ever.
    connectionTimeoutMillis: LIMITS.maxWait,
    keepAlive: true,
    keepAliveInitialDelayMillis: 5000,
    // A statement is sent without waiting for the answer to the one before, if its sender does not wait either.
    pipeline: true,
  });
  const onPoolError = repeatedWarning("A database connection was lost");
  const onConnectionError = (error: Error) => {
    noteOutage();
    onPoolError(error);
  };
  pool.on("error", onPoolError);
  const adapter = new PrismaPg(pool, { onConnectionError, statementNameGenerator: ({ sql }) => statementName(sql) });
  return { pool, client: new PrismaClient({ adapter }) };
}

/** In the address, since any `options` there would replace those given beside it. The operator's come last, and win. */
function withSettings(address: string): string {
  const url = new URL(address);
  const options = [...SETTINGS.map((setting) => `-c ${setting}`), ...url.searchParams.getAll("options")];
  url.searchParams.set("options", options.join(" "));
  return url.href;
}

/**
 * Inside `work`, no other organisation's rows exist. Never open a second transaction from within one, nor wait there
 * for anything but the database.
 */
export function inOrganisation<Result>(orgId: string, work: (tx: Transaction) => Promise<Result>): Promise<Result> {
  return transaction("app.org", orgId, work);
}

/** Sees every organisation. Only for finding out whose something is, for accounts, and for the sweeper. */
export function acrossOrganisations<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
  return transaction("app.all_orgs", "on", work);
}

async function transaction<Result>(
  setting: string,
  value: string,
  work: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  let begun = false;
  try {
    return await database().client.$transaction(async (tx) => {
      await tx.$executeRaw`SELECT set_config(${setting}, ${value}, true)`;
      begun = true;
      return work(tx);
    }, LIMITS);
  } catch (error) {
    if (!begun || isOutOfSpace(error)) noteOutage();
    throw error;
  }
}

export async function closeDatabase(): Promise<void> {
  const { open } = shared();
  shared().open = undefined;
  await open?.client.$disconnect();
  await open?.pool.end();
}
