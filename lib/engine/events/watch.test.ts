import { afterAll, afterEach, beforeEach, expect, test, vi } from "vitest";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { redis } from "@/lib/platform/redis";
import { until } from "@/scripts/support/until";
import { append, notices, upTo } from "@/test/event-log";
import { startRelay } from "@/test/relay";
import { aBareOrganisation, aStoredRun } from "@/test/stored-run";
import { announceEvents } from "./announce";
import { PAGE_EVENTS, readEventsAfter, readLastSeq } from "./read";
import { watcherCount, watchEvents } from "./watch";

const database = await startRelay(process.env.DATABASE_URL);
process.env.DATABASE_URL = database.url;
afterAll(() => database.stop());

let run, watching;
beforeEach(async () => {
  run = await aStoredRun(await aBareOrganisation());
  watching = new AbortController();
});
afterEach(() => {
  watching.abort();
  vi.useRealTimers();
});

const watch = (after = 0) => watchEvents(run, after, AbortSignal.any([watching.signal]));
const subscribers = async () => (await redis().pubsub("NUMSUB", `events:${run.runId}`))[1];

async function numbersUntil(last, pages) {
  const numbers = [];
  while (numbers.at(-1) !== last) numbers.push(...(await pages.next()).value.map((event) => event.seq));
  return numbers;
}

async function appendAndAnnounce(count) {
  await append(run, notices(count));
  announceEvents(run.runId);
}

test.each([0, 1, PAGE_EVENTS - 1, PAGE_EVENTS, 449, 450])(
  "a watcher who resumes after %i sees each later event once, replayed and then live",
  async (after) => {
    await append(run, notices(450));

    const seen = numbersUntil(500, watch(after));
    await Promise.all(upTo(10).map(() => appendAndAnnounce(5)));

    expect(await seen).toEqual(upTo(500 - after, after + 1));
  },
);

test("a watcher goes on past events that have been removed, and repeats none", async () => {
  await append(run, notices(450));
  const removed = { logId: run.runId, seq: { lt: 448, not: 200 } };
  await inOrganisation(run.orgId, (tx) => tx.event.deleteMany({ where: removed }));
  const pages = watch();

  expect(await numbersUntil(450, pages)).toEqual([200, 448, 449, 450]);
  await appendAndAnnounce(1);
  expect(await numbersUntil(451, pages)).toEqual([451]);
});

test("a wake-up delivers an event without the poll", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const pages = watch();
  const first = numbersUntil(1, pages);
  await appendAndAnnounce(1);
  await first;

  await appendAndAnnounce(1);

  expect(await numbersUntil(2, pages)).toEqual([2]);
});

test("an event whose wake-up is lost still arrives", async () => {
  const pages = watch();
  const first = numbersUntil(1, pages);
  await until("the subscription", async () => (await subscribers()) === 1);
  await appendAndAnnounce(1);
  await first;

  await append(run, notices(1));

  expect(await numbersUntil(2, pages)).toEqual([2]);
});

test("a watcher who stops reading holds nobody up, and later misses nothing", async () => {
  await append(run, notices(1));
  const slow = watch();
  await slow.next();

  const quick = numbersUntil(1001, watch());
  await appendAndAnnounce(1000);

  expect(await quick).toEqual(upTo(1001));
  expect(await numbersUntil(1001, slow)).toEqual(upTo(1000, 2));
});

test("watchers share one reader, which stops when the last has left", async () => {
  await append(run, notices(1));
  const watchers = upTo(20).map(() => watch());
  await Promise.all(watchers.map((pages) => pages.next()));

  await appendAndAnnounce(1);
  const pages = await Promise.all(watchers.map((watcher) => watcher.next()));

  expect(new Set(pages.map((page) => page.value[0])).size).toBe(1);
  await until("the subscription", async () => (await subscribers()) === 1);
  watching.abort();
  await until("the subscription to end", async () => (await subscribers()) === 0);
});

test("a watch goes on by itself after a database outage", async () => {
  await append(run, notices(1));
  const pages = watch();
  await pages.next();

  database.goDown();
  announceEvents(run.runId);
  await until("the reader to try again", () => database.refused >= 2);
  database.comeBack();
  await appendAndAnnounce(2);

  expect(await numbersUntil(3, pages)).toEqual([2, 3]);
});

test("a page that is read as another organisation is empty", async () => {
  await append(run, notices(1));

  expect(await readEventsAfter(run, 0)).toHaveLength(1);
  expect(await readEventsAfter({ ...run, orgId: await aBareOrganisation() }, 0)).toEqual([]);
});

test("an abort ends a watch that is waiting", async () => {
  const next = watch().next();

  watching.abort();

  expect(await next).toEqual({ done: true, value: undefined });
});

test("a watcher who leaves while waiting is counted no more, and the one who stays misses nothing", async () => {
  await append(run, notices(250));
  const leaving = new AbortController();
  const left = watchEvents(run, await readLastSeq(run), leaving.signal).next();
  const staying = watch();
  expect(await numbersUntil(250, staying)).toEqual(upTo(250));
  const later = numbersUntil(253, staying);
  expect(watcherCount()).toBe(2);

  leaving.abort();
  expect((await left).done).toBe(true);
  expect(watcherCount()).toBe(1);
  await appendAndAnnounce(3);

  expect(await later).toEqual([251, 252, 253]);
  watching.abort();
  expect(watcherCount()).toBe(0);
});
