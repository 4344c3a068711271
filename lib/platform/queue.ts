import { setTimeout as sleep } from "node:timers/promises";
import { type JobsOptions, Queue, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { log } from "./log";
import { newRedis } from "./redis";
import { repeatedWarning } from "./repeated-warning";
import { singleton } from "./singleton";

/** `sessions` is for work that takes a slot. `prompt` and `reviews` are for what must never wait behind that, and `standalone` for phases of no run, but for `previews`, which last hours. */
export const LANES = ["sessions", "prompt", "reviews", "standalone", "previews"] as const;
export type Lane = (typeof LANES)[number];

const PATIENCE_MS = 2000;

const warn = repeatedWarning("The queue cannot be reached");
const producer = singleton<{ connection?: Redis; queues: Map<Lane, Queue> }>("queues", () => ({ queues: new Map() }));

function queueOf(lane: Lane): Queue {
  const shared = producer();
  const connection = (shared.connection ??= newRedis({ maxRetriesPerRequest: 0 }));
  const queue =
    shared.queues.get(lane) ?? new Queue(`phases-${lane}`, { connection, skipVersionCheck: true }).on("error", warn);
  shared.queues.set(lane, queue);
  return queue;
}

async function addJob(lane: Lane, phaseId: string, options: JobsOptions): Promise<void> {
  const added = queueOf(lane).add("phase", { phaseId }, { removeOnComplete: true, removeOnFail: true, ...options });
  await briefly(added);
}

/** With Redis down, a call can hang. */
async function briefly(call: Promise<unknown>): Promise<void> {
  await Promise.race([call, sleep(PATIENCE_MS, undefined, { ref: false })]).catch(warn);
}

/** A job is only a hint to look at the phase, so losing one or adding one too many does no harm. Never rejects. */
export function enqueuePhase(lane: Lane, phaseId: string): Promise<void> {
  return addJob(lane, phaseId, {});
}

/** For repeated calls: adds nothing while its last job still waits, unless that is five seconds old. Never rejects. */
export function ensurePhaseHasJob(lane: Lane, phaseId: string): Promise<void> {
  return addJob(lane, phaseId, { deduplication: { id: phaseId, ttl: 5000 } });
}

interface Consumer {
  isTakingJobs(): boolean;
  /** Takes no more jobs, and does not wait for those under way. */
  close(): Promise<void>;
}

export function consumePhases(lane: Lane, concurrency: number, handle: (phaseId: string) => Promise<void>): Consumer {
  const connection = newRedis({ maxRetriesPerRequest: null });
  const worker = new Worker<{ phaseId: string }>(`phases-${lane}`, ({ data }) => handle(data.phaseId), {
    connection,
    concurrency,
  })
    .on("error", warn)
    .on("failed", (job, error) =>
      log.error({ err: error, phaseId: job?.data.phaseId }, "A phase is left to the sweeper"),
    );
  return {
    isTakingJobs: () => worker.isRunning() && connection.status === "ready",
    async close() {
      await briefly(worker.close(true));
      connection.disconnect();
    },
  };
}

export async function closeQueues(): Promise<void> {
  const shared = producer();
  await Promise.all([...shared.queues.values()].map((queue) => queue.close()));
  shared.queues.clear();
  shared.connection?.disconnect();
  shared.connection = undefined;
}
