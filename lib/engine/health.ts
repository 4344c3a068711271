import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { redis } from "@/lib/platform/redis";

/** A worker that has said nothing for this long is taken to be gone. */
export const WORKER_SILENCE_SECONDS = 15;

interface Health {
  ok: boolean;
  database: boolean;
  queue: boolean;
  worker: boolean;
}

export async function checkHealth(): Promise<Health> {
  const [workers, pong] = await Promise.all([
    countWorkers().catch(() => null),
    redis()
      .ping()
      .catch(() => null),
  ]);
  const parts = { database: workers !== null, queue: pong !== null, worker: workers !== null && workers > 0 };
  return { ok: parts.database && parts.queue && parts.worker, ...parts };
}

async function countWorkers(): Promise<number> {
  const workers = await acrossOrganisations(
    (tx) =>
      tx.$queryRaw<
        unknown[]
      >`SELECT id FROM "Worker" WHERE "seenAt" > now() - make_interval(secs => ${WORKER_SILENCE_SECONDS})`,
  );
  return workers.length;
}

/** A worker says so every few seconds for as long as it takes phases. */
export async function announceWorker(id: string): Promise<void> {
  await acrossOrganisations(
    (tx) => tx.$executeRaw`
      WITH forgotten AS (DELETE FROM "Worker" WHERE id <> ${id} AND "seenAt" < now() - interval '1 hour')
      INSERT INTO "Worker" (id, "seenAt") VALUES (${id}, now()) ON CONFLICT (id) DO UPDATE SET "seenAt" = now()`,
  );
}

export async function withdrawWorker(id: string): Promise<void> {
  await acrossOrganisations((tx) => tx.worker.deleteMany({ where: { id } }));
}
