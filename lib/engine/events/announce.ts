import { onWake, wake } from "@/lib/platform/redis";

const channelOf = (runId: string) => `events:${runId}`;

/** Call it after the commit: a watcher that is woken earlier finds nothing. Never throws or waits. */
export function announceEvents(runId: string): void {
  wake(channelOf(runId));
}

export function onEventsAnnounced(runId: string, listener: () => void): () => void {
  return onWake(channelOf(runId), listener);
}
