import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { noticeChannelSchema } from "@/lib/contracts/notices";
import { announceWorker, withdrawWorker } from "@/lib/engine/health";
import { deliverNotices } from "@/lib/engine/notices/deliver";
import { sweep } from "@/lib/engine/sweeper";
import { config } from "@/lib/platform/config";
import { newId } from "@/lib/platform/ids";
import { consumePhases, LANES } from "@/lib/platform/queue";
import { repeatedWarning } from "@/lib/platform/repeated-warning";
import { removeAbandonedSessions } from "@/lib/sessions/abandoned-sessions";
import { probeSandbox } from "@/lib/sessions/sandbox/probe";
import { runPhase } from "./run-phase";

const SWEEP_MS = 1000;
const NOTICES_MS = 2000;
const ANNOUNCE_MS = 4000;

export interface RunningWorker {
  /** Takes no more phases, and hands back those that it has with their snapshots. */
  drain(): Promise<void>;
}

/** Rejects, with a sentence for the operator, if no sandbox can start here: there is no way to work without one. */
export async function startWorker(): Promise<RunningWorker> {
  const sandbox = await probeSandbox();
  if (!sandbox.ok)
    throw new Error(`No sandbox can start here; docs/configuration.md says how to get one. ${sandbox.detail}`);
  await removeAbandonedSessions();

  const id = newId("worker");
  const draining = new AbortController();
  setMaxListeners(0, draining.signal);
  const underWay = new Set<Promise<void>>();
  const take = (phaseId: string) => {
    const work = runPhase(phaseId, draining.signal).finally(() => underWay.delete(work));
    underWay.add(work);
    return work;
  };

  const { workerSessions } = config();
  const consumers = LANES.map((lane) => consumePhases(lane, workerSessions, take));
  const loops = [
    repeat("The sweeper cannot work", draining.signal, () => sweep().then(() => SWEEP_MS)),
    ...noticeChannelSchema.options.map((channel) =>
      repeat("Notices cannot be sent", draining.signal, async () => ((await deliverNotices(channel)) ? 0 : NOTICES_MS)),
    ),
    repeat("The worker cannot announce itself", draining.signal, async () => {
      if (!consumers.every((consumer) => consumer.isTakingJobs())) return 100;
      await announceWorker(id);
      return ANNOUNCE_MS;
    }),
  ];

  return {
    async drain() {
      draining.abort();
      await Promise.allSettled([...consumers.map((consumer) => consumer.close()), ...loops, ...underWay]);
      await withdrawWorker(id);
    },
  };
}

/** `round` returns how long to rest. Its timer is the process's own, so it goes on while Redis is away. */
async function repeat(warning: string, until: AbortSignal, round: () => Promise<number>): Promise<void> {
  const warn = repeatedWarning(warning);
  while (!until.aborted) {
    const rest = await round().catch((error: unknown) => {
      warn(error);
      return 3000;
    });
    await sleep(rest, undefined, { signal: until }).catch(() => undefined);
  }
}
