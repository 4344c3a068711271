const DEFAULT_SILENCE_MS = 5 * 60_000;
const MAX_OUTPUT_BYTES = 128 * 1024 * 1024;

interface Watch {
  deadline: number;
  silenceMs: number | undefined;
  /** An open tool call or model request is not silence. */
  isWaiting: () => boolean;
  onLimit: (detail: string) => void;
}

export interface Watchdog {
  /** Passes the CLI's output through, and so learns of its size and its pauses. */
  watch(output: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array>;
  close(): void;
}

/** Holds one launch to its limits on wall time, silence and output. */
export function startWatchdog({ deadline, silenceMs = DEFAULT_SILENCE_MS, isWaiting, onLimit }: Watch): Watchdog {
  let lastActiveAt = Date.now();
  let bytes = 0;

  const wallTime = setTimeout(() => onLimit("The session reached its time limit."), Math.max(0, deadline - Date.now()));
  const silence = setInterval(() => {
    if (isWaiting()) lastActiveAt = Date.now();
    else if (Date.now() - lastActiveAt >= silenceMs) onLimit(`The agent was silent for ${silenceMs / 1000} seconds.`);
  }, silenceMs / 10);

  return {
    async *watch(output) {
      for await (const chunk of output) {
        lastActiveAt = Date.now();
        bytes += chunk.length;
        if (bytes > MAX_OUTPUT_BYTES) onLimit(`The agent printed more than ${MAX_OUTPUT_BYTES / 1024 / 1024} MB.`);
        else yield chunk;
      }
    },
    close() {
      clearTimeout(wallTime);
      clearInterval(silence);
    },
  };
}
