import { endOnShutdown } from "@/app/api/_http/shutdown";
import type { RunEvent } from "@/lib/contracts/events";
import type { RunView } from "@/lib/contracts/runs";
import { ENDED_STATUSES } from "@/lib/contracts/words";
import { getRun } from "@/lib/operations/runs/get-run";
import { watchLog } from "@/lib/operations/watch-log";
import { leadOwesReply } from "./run-state";
import type { Caller } from "./tool";

/** Clients give a call a minute, as a rule. */
export const MAX_WAIT_SECONDS = 50;

const isNews = (event: RunEvent) => event.type === "run.status" || (event.type === "message" && event.from === "lead");

/** The run as it is once its status has changed, its lead has written, or the time is up. */
export async function awaitNews({ actor, identify, signal }: Caller, runId: string, seconds: number): Promise<RunView> {
  const run = await getRun(actor, runId);
  const needsPeople = run.status === "waiting" && !leadOwesReply(run);
  if (seconds === 0 || needsPeople || ENDED_STATUSES.includes(run.status)) return run;

  const watch = await watchLog(actor, "run", runId, { after: run.lastSeq, follow: true });
  const ending = new AbortController();
  const pages = watch(ending.signal);
  const timer = setTimeout(() => ending.abort(), seconds * 1000);
  signal.addEventListener("abort", () => ending.abort());
  endOnShutdown(ending);
  try {
    let page = await pages.next();
    while (!page.done && !page.value.some(isNews)) page = await pages.next();
  } finally {
    clearTimeout(timer);
    ending.abort();
    await pages.return?.();
  }
  return getRun(await identify(), runId);
}
