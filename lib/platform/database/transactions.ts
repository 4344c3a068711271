import { PrismaPg } from "@prisma/adapter-pg";
import { config } from "../config";
import { log } from "../log";
import { singleton } from "../singleton";
import { type Prisma, PrismaClient } from "./generated/client";

export type Transaction = Prisma.TransactionClient;

const LIMITS = { maxWait: 15_000, timeout: 30_000 };

const client = singleton("database", () => {
  // Prisma reads times as UTC whatever the session's zone is.
  const pool = { connectionString: config().databaseUrl, options: "-c timezone=UTC", max: 10 };
  const warn = (error: Error) => log.warn({ err: error }, "A database connection was lost");
  return new PrismaClient({ adapter: new PrismaPg(pool, { onPoolError: warn, onConnectionError: warn }) });
});

/** Inside `work`, no other organisation's rows exist. Never open a second transaction from within one. */
export function inOrganisation<Result>(orgId: string, work: (tx: Transaction) => Promise<Result>): Promise<Result> {
  return client().$transaction(async (tx) => {
    await tx.$executeRaw`SELECT set_config('app.org', ${orgId}, true)`;
    return work(tx);
  }, LIMITS);
}

/** Sees every organisation. Only for finding out whose something is, for accounts, and for the sweeper. */
export function acrossOrganisations<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
  return client().$transaction(async (tx) => {
    await tx.$executeRaw`SELECT set_config('app.all_orgs', 'on', true)`;
    return work(tx);
  }, LIMITS);
}

export function closeDatabase(): Promise<void> {
  return client().$disconnect();
}
