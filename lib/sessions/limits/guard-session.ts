import { config } from "@/lib/platform/config";
import type { SandboxDriver } from "../sandbox/driver";
import { Guard } from "./guard";

/** Chores must still be able to save the work of a session that was stopped at its disk limit. */
const DISK_FOR_CHORES = 3;

interface GuardedSession extends Record<"launches" | "services" | "chores", SandboxDriver> {
  /** After its sandboxes have ended. */
  close(): Promise<void>;
}

/** `folders`: all that the session can write to. */
export function guardSession(
  driver: SandboxDriver,
  folders: string[],
  limits = config().limits.session,
): GuardedSession {
  const work = new Guard(driver, folders, limits);
  const chores = new Guard(driver, folders, {
    ...limits,
    diskBytes: limits.diskBytes * DISK_FOR_CHORES,
    useCgroups: false,
  });
  return {
    launches: { start: (spec) => work.start(spec) },
    services: { start: (spec) => work.start(spec, { isService: true }) },
    chores: { start: (spec) => chores.start(spec) },
    close: () => chores.close().then(() => work.close()),
  };
}
