import { onTestFinished } from "vitest";
import { config } from "@/lib/platform/config";

export const MB = 1024 * 1024;

/** Changes settings until the test ends. */
export function withSettings(settings: object, changes: object) {
  const before = { ...settings };
  Object.assign(settings, changes);
  onTestFinished(() => void Object.assign(settings, before));
}

export const withSessionLimits = (changes) => withSettings(config().limits.session, changes);

/** A command that really uses so much memory, and keeps it. */
export const holding = (megabytes, seconds = 600) =>
  `node -e 'globalThis.held = Buffer.alloc(${megabytes * MB}, 1); setTimeout(() => {}, ${seconds * 1000})'`;
