import { setMaxListeners } from "node:events";
import { announceWorker, withdrawWorker } from "@/lib/engine/health";
import { SENDERS } from "@/lib/engine/outbox/senders";
import { sweep } from "@/lib/engine/sweeper";
import { findFullDisk } from "@/lib/platform/full-disk";
import { newId } from "@/lib/platform/ids";
import { log } from "@/lib/platform/log";
import { removeAbandonedSessions } from "@/lib/sessions/abandoned-sessions";
import { probeSandbox } from "@/lib/sessions/sandbox/probe";
import { repeat } from "./repeat";
import { beginShift, type Shift } from "./shift";
import { cleanUpOnSchedule } from "./clean-up/schedule";

const SWEEP_MS = 1000;
const OUTBOX_MS = 2000;
const ANNOUNCE_MS = 4000;
const DISK_MS = 500;
const ABANDONED_MS = 10_000;

interface RunningWorker {
  isTakingWork(): boolean;
  /** Takes no more phases, and hands back those that it has with their snapshots. */
  drain(): Promise<void>;
}

/** Rejects, with a sentence for the operator, if no sandbox can start here: there is no way to work without one. */
export async function startWorker(): Promise<RunningWorker> {
  // First, since what a dead worker left may be what fills the disk.
  await removeAbandonedSessions();
  const sandbox = await probeSandbox();
  if (!sandbox.ok)
    throw new Error(`No sandbox can start here; docs/configuration.md says how to get one. ${sandbox.detail}`);

  const id = newId("worker");
  const draining = new AbortController();
  setMaxListeners(0, draining.signal);
  let shift: Shift | null = beginShift();
  const isTakingWork = () => shift?.isTakingWork() ?? false;

  async function mindDisk(): Promise<number> {
    const fullDisk = await findFullDisk();
    if (fullDisk && shift) {
      log.error(`${fullDisk.message} This worker takes no work until there is room.`);
      await shift.end(fullDisk);
      shift = null;
    } else if (!fullDisk && !shift && !draining.signal.aborted) {
      log.info("There is room on the disk, and this worker takes work again.");
      shift = beginShift();
    }
    return DISK_MS;
  }

  let announced = false;
  async function announce(): Promise<number> {
    const taking = isTakingWork();
    if (taking) await announceWorker(id);
    else if (announced) await withdrawWorker(id);
    announced = taking;
    return taking ? ANNOUNCE_MS : 100;
  }

  const loops = [
    repeat("The sweeper cannot work", draining.signal, () => sweep().then(() => SWEEP_MS)),
    ...SENDERS.map(({ warning, send }) =>
      repeat(warning, draining.signal, async () => ((await send(draining.signal)) ? 0 : OUTBOX_MS)),
    ),
    repeat("The worker cannot announce itself", draining.signal, announce),
    cleanUpOnSchedule(draining.signal),
    repeat("The disk cannot be watched", draining.signal, mindDisk),
    repeat("Abandoned sessions cannot be removed", draining.signal, () =>
      removeAbandonedSessions().then(() => ABANDONED_MS),
    ),
  ];

  return {
    isTakingWork,
    async drain() {
      draining.abort();
      await Promise.allSettled([shift?.end(), ...loops]);
      await withdrawWorker(id);
    },
  };
}
