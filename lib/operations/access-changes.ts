import { onWake, wake } from "@/lib/platform/redis";

const channelOf = (userId: string) => `access:${userId}`;

/** Call it after committing anything that takes access away, so that the person's open streams are checked at once. */
export function announceAccessChange(userId: string): void {
  wake(channelOf(userId));
}

export function onAccessChange(userId: string, listener: () => void): () => void {
  return onWake(channelOf(userId), listener);
}
