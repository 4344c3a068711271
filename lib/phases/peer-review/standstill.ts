import { renewLease, sendSignal } from "@/lib/engine/leases";
import { log } from "@/lib/platform/log";
import type { Work } from "../work";

const REPEAT_MS = 5000;

export interface Standstill {
  /** For `consult`, which calls it once the CLI's processes have stopped or gone on. */
  onFrozen(frozen: boolean): Promise<void>;
  /** Resolves at once, unless the phase is to be frozen: then not before its session has been told. */
  ifOrdered(): Promise<void>;
  close(): void;
}

/** Tells the engine what a frozen session's files are. Others wait for that, so if `capture` fails, `start` stands in. */
export function reportStandstills(
  { lease, onFreeze }: Work,
  start: string,
  capture: () => Promise<{ commit: string }>,
): Standstill {
  const warn = (err: unknown) =>
    void log.warn({ err, phaseId: lease.phaseId }, "A frozen session's files were not reported");
  let isOrdered = false;
  let waiting: (() => void)[] = [];
  let repeat: NodeJS.Timeout | undefined;
  let changes = 0;

  function onOrder(frozen: boolean): void {
    isOrdered = frozen;
    for (const resolve of waiting) resolve();
    waiting = [];
  }
  const stopListening = onFreeze(onOrder);

  function change(): void {
    changes += 1;
    clearInterval(repeat);
  }

  return {
    async onFrozen(frozen) {
      change();
      if (!frozen) return;
      const current = changes;
      const commit = (await capture().catch(warn))?.commit ?? start;
      const report = () => void sendSignal(lease, { type: "frozen", commit }).catch(warn);
      if (current !== changes) return;
      report();
      // One review may follow another so closely that this worker never sees the thaw between them.
      repeat = setInterval(report, REPEAT_MS);
    },
    async ifOrdered() {
      if ((await renewLease(lease)) === "freeze" && !isOrdered)
        await new Promise<void>((resolve) => waiting.push(resolve));
    },
    close() {
      stopListening();
      onOrder(false);
      change();
    },
  };
}
