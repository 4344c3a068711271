import { isAppError } from "@/lib/contracts/errors";
import { storableText } from "@/lib/core/text";
import { Outage } from "@/lib/git/outage";
import { log } from "@/lib/platform/log";

export interface Trouble {
  problem: string;
  mayWorkLater: boolean;
}

/** A refusal waits for people. An outage, or a fault of ours, is tried again. */
export function troubleOf(error: unknown, about: { orgId: string; runId: string | null }): Trouble {
  if (isAppError(error)) return { problem: storableText(error.message), mayWorkLater: error instanceof Outage };
  log.error({ err: error, ...about }, "The host of an upstream could not be brought up to date");
  return { problem: "Something went wrong on the server. The cause is in its log.", mayWorkLater: true };
}
