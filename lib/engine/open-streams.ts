import { randomUUID } from "node:crypto";
import { AppError } from "@/lib/contracts/errors";
import { config } from "@/lib/platform/config";
import { redis } from "@/lib/platform/redis";
import { singleton } from "@/lib/platform/singleton";

const REPORT_MS = 10_000;
/** The streams of a web process that was killed stop counting after this long. */
const STALE_MS = 3 * REPORT_MS;

/** Each web process counts its own streams, and tells the others through one field of the organisation's hash. */
const own = singleton("open-streams", () => {
  const open = new Map<string, number>();
  setInterval(() => open.forEach((_, orgId) => report(orgId)), REPORT_MS).unref();
  return { id: randomUUID(), open };
});

const keyOf = (orgId: string) => `streams:${orgId}`;

/** Counts a stream against its organisation, or refuses it. Call the result when the stream ends; twice does no harm. */
export async function admitStream(orgId: string): Promise<() => void> {
  const limit = config().limits.streams;
  const elsewhere = await openElsewhere(orgId);
  if (elsewhere + openHere(orgId) >= limit) {
    throw new AppError(
      "rate_limited",
      `This organisation has reached its limit of ${limit} open streams. Close a page or a command that follows a run.`,
    );
  }
  add(orgId, 1);
  let open = true;
  return () => {
    if (open) add(orgId, -1);
    open = false;
  };
}

export async function openStreams(orgId: string): Promise<number> {
  return (await openElsewhere(orgId)) + openHere(orgId);
}

function openHere(orgId: string): number {
  return own().open.get(orgId) ?? 0;
}

function add(orgId: string, change: number): void {
  const count = openHere(orgId) + change;
  if (count > 0) own().open.set(orgId, count);
  else own().open.delete(orgId);
  report(orgId);
}

/** A report that is lost is made again with the next. */
function report(orgId: string): void {
  const key = keyOf(orgId);
  const field = { [own().id]: `${openHere(orgId)} ${Date.now()}` };
  redis().pipeline().hset(key, field).pexpire(key, STALE_MS).exec().catch(ignore);
}

/** While Redis is down, each process counts by itself. */
async function openElsewhere(orgId: string): Promise<number> {
  if (redis().status !== "ready") return 0;
  const reports = await redis().hgetall(keyOf(orgId)).catch(ignore);
  return Object.entries(reports ?? {}).reduce((sum, [id, report]) => {
    const [count = 0, at = 0] = report.split(" ").map(Number);
    return id !== own().id && Date.now() - at < STALE_MS ? sum + count : sum;
  }, 0);
}

function ignore(): undefined {}
