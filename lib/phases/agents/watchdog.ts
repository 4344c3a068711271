import type { Clock } from "@/lib/sessions/gateway";

const DEFAULT_SILENCE_MS = 5 * 60_000;
const MAX_OUTPUT_BYTES = 128 * 1024 * 1024;

interface Watch {
  clock: Clock;
  deadline: number;
  silenceMs: number | undefined;
  /** An open tool call or model request is not silence. */
  isWaiting: () => boolean;
  onLimit: (detail: string) => void;
}

interface Watchdog {
  /** Passes the CLI's output through, and so learns of its size and its pauses. */
  watch(output: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array>;
  close(): void;
}

/** Holds one launch to its limits on wall time, silence and output. */
export function startWatchdog(watch: Watch): Watchdog {
  const { clock, deadline, silenceMs = DEFAULT_SILENCE_MS, isWaiting, onLimit } = watch;
  let lastActiveAt = clock.now();
  let bytes = 0;

  const cancelWallTime = clock.at(deadline, () => onLimit("The session reached its time limit."));
  const silence = setInterval(() => {
    if (isWaiting()) lastActiveAt = clock.now();
    else if (clock.now() - lastActiveAt >= silenceMs) onLimit(`The agent was silent for ${silenceMs / 1000} seconds.`);
  }, silenceMs / 10);

  return {
    async *watch(output) {
      for await (const chunk of output) {
        lastActiveAt = clock.now();
        bytes += chunk.length;
        if (bytes > MAX_OUTPUT_BYTES) onLimit(`The agent printed more than ${MAX_OUTPUT_BYTES / 1024 / 1024} MB.`);
        else yield chunk;
      }
    },
    close() {
      cancelWallTime();
      clearInterval(silence);
    },
  };
}
