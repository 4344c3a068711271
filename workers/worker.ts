import { startWorker } from "@/lib/phases/start-worker";
import { log } from "@/lib/platform/log";
import { serveWorkerStatus } from "./worker-status";

/** Whatever is not handed back by then is reclaimed when its lease runs out. */
const DRAIN_LIMIT_MS = 25_000;

const worker = await startWorker().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
});

function shutDown(): void {
  setTimeout(() => process.exit(1), DRAIN_LIMIT_MS);
  worker
    .drain()
    .catch((error: unknown) => log.warn({ err: error }, "The worker did not drain cleanly"))
    .finally(() => process.exit(0));
}

process.on("SIGTERM", shutDown).on("SIGINT", shutDown);
await serveWorkerStatus(worker.isTakingWork);
