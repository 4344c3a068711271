import { setTimeout as sleep } from "node:timers/promises";
import { counted } from "@/lib/core/text";
import type { StandaloneOutcome } from "@/lib/engine/standalone/outcomes";
import { config } from "@/lib/platform/config";
import { announcePreview } from "@/lib/platform/previews/directory";
import { repeatedWarning } from "@/lib/platform/repeated-warning";
import type { StandaloneWork } from "../standalone/standalone-work";
import type { ServedApp } from "../tryout/serve-app";
import { type Address, serveSite } from "./listener";
import { guardedSite } from "./site";
import { visitorsOf } from "./visitors";

const REVIEW_MS = 2000;
/** A page that polls is never idle. */
const MAX_HOURS = 4;

const warnOfDirectory = repeatedWarning("A preview could not be announced");
const warnOfReview = repeatedWarning("A preview's visitors could not be checked");

/** Serves the app to members until it is idle, has ended, or has had its time. */
export async function holdOpen(
  { lease, signal, publish }: StandaloneWork<"preview">,
  { label, origin, holder }: Address,
  served: ServedApp,
): Promise<StandaloneOutcome<"preview">> {
  const { idleSeconds } = config().previews;
  const startedAt = Date.now();
  let usedAt = startedAt;
  let hasEnded = false;
  void served.ended.then(() => (hasEnded = true));

  const visitors = visitorsOf(lease.orgId);
  const onActivity = () => void (usedAt = Date.now());
  const withdraw = serveSite(
    label,
    guardedSite({ previewId: lease.phaseId, app: { ...served, origin }, visitors, onActivity }),
  );
  const announce = () => announcePreview(label, holder).catch(warnOfDirectory);
  try {
    await announce();
    await publish({ origin });
    while (Date.now() - startedAt < MAX_HOURS * 3_600_000) {
      await sleep(REVIEW_MS, undefined, { signal });
      if (hasEnded) return { state: "failed", summary: "The app ended by itself. The log says more.", result: null };
      if (Date.now() - usedAt >= idleSeconds * 1000) return stopped(`Nobody used it for ${inWords(idleSeconds)}.`);
      await Promise.all([announce(), visitors.review().catch(warnOfReview)]);
    }
    return stopped(`It reached its limit of ${counted(MAX_HOURS, "hour")}.`);
  } finally {
    withdraw();
    visitors.showAllOut();
  }
}

function stopped(summary: string): StandaloneOutcome<"preview"> {
  return { state: "passed", summary, result: null };
}

function inWords(seconds: number): string {
  return seconds % 60 === 0 ? counted(seconds / 60, "minute") : counted(seconds, "second");
}
