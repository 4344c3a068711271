import { singleton } from "@/lib/platform/singleton";

const SIGNALS = ["SIGTERM", "SIGINT"] as const;

const shutdown = singleton("stream-shutdown", () => {
  const state = { begun: false, streams: new Set<() => void>(), begin };
  function begin(): void {
    state.begun = true;
    state.streams.forEach((end) => end());
  }
  return state;
});

/**
 * The server waits for open responses before it exits, and a stream never ends by itself. The signals are handled
 * only while a stream is open, because a handler also takes away their default effect.
 */
export function endOnShutdown(ending: AbortController): void {
  const { begun, streams, begin } = shutdown();
  if (begun) return ending.abort();

  const end = () => ending.abort();
  if (streams.size === 0) SIGNALS.forEach((signal) => process.on(signal, begin));
  streams.add(end);
  ending.signal.addEventListener("abort", () => {
    streams.delete(end);
    if (streams.size === 0) SIGNALS.forEach((signal) => process.off(signal, begin));
  });
}
