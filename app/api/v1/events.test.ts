import { EventSourceParserStream } from "eventsource-parser/stream";
import { afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { announceEvents } from "@/lib/engine/events";
import { redis } from "@/lib/platform/redis";
import { until } from "@/scripts/support/until";
import { aPerson } from "@/test/accounts";
import { append, notices, upTo } from "@/test/event-log";
import { aStoredRun } from "@/test/stored-run";
import { call, handle } from "@/test/web";
import { HEARTBEAT_MS } from "../_http/event-stream";
import { openStreams } from "@/lib/engine/open-streams";

let owner, run, connection;
beforeAll(async () => {
  owner = await aPerson();
});
beforeEach(async () => {
  run = await aStoredRun(owner.orgId);
  connection = new AbortController();
  await append(run, notices(3));
});
afterEach(() => {
  connection.abort();
  vi.useRealTimers();
});

/** A request stops following its signal once it is collected, so the test holds on to it as a server does. */
let request;
function open(query = "", headers = {}) {
  request = new Request(`${process.env.PROOFLINE_URL}/api/v1/runs/${run.runId}/events${query}`, {
    headers: { authorization: `Bearer ${owner.token}`, ...headers },
    signal: connection.signal,
  });
  return handle(request);
}

const messagesOf = ({ body }) =>
  body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
const next = async (messages) => (await messages.read()).value;
const subscribers = async () => (await redis().pubsub("NUMSUB", `events:${run.runId}`))[1];

test("a stream with nothing to replay still answers at once, uncompressed", async () => {
  const response = await open("?after=3");

  expect(response.headers.get("content-type")).toMatch(/^text\/event-stream/);
  expect(response.headers.get("cache-control")).toContain("no-transform");
  expect(await next(response.body.pipeThrough(new TextDecoderStream()).getReader())).toMatch(/^:.*\n\n$/);
});

test("the stream replays, goes on live past the run's end, and no text can forge a message", async () => {
  const messages = messagesOf(await open());
  for (const seq of upTo(3)) expect((await next(messages)).id).toBe(String(seq));
  const text = "a\n\nid: 99\r\ndata: {}\n\n";

  await append(run, [
    { type: "run.status", status: "verified", reason: null },
    { type: "notice", text },
  ]);
  announceEvents(run.runId);

  expect((await next(messages)).id).toBe("4");
  const { id, event, data } = await next(messages);
  expect([id, event, JSON.parse(data)]).toEqual([
    "5",
    undefined,
    { seq: 5, type: "notice", at: expect.any(String), text },
  ]);
});

test("with follow=false the stream ends with what is stored, and does not stay counted", async () => {
  const numbers = async (query) => (await (await open(query)).text()).match(/(?<=^id: )\d+/gm);

  expect(await numbers("?follow=false&after=1")).toEqual(["2", "3"]);
  expect(await numbers("?follow=false&after=3")).toBeNull();
  expect((await open("?follow=perhaps")).status).toBe(400);
  expect(await openStreams(owner.orgId)).toBe(0);
});

test("Last-Event-ID outranks the address", async () => {
  expect((await next(messagesOf(await open("?after=1")))).id).toBe("2");
  expect((await next(messagesOf(await open("?after=1", { "last-event-id": "2" })))).id).toBe("3");
});

test.each(["abc", "-1", "1.5", "1e0", "4", "99999999999"])("%j is no place to resume from", async (value) => {
  expect((await open(`?after=${value}`)).status).toBe(400);
  expect((await open("", { "last-event-id": value })).status).toBe(400);
});

test("a quiet stream sends a heartbeat that does not move the reader's place", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const messages = messagesOf(await open("?after=2"));
  await next(messages);

  vi.advanceTimersByTime(HEARTBEAT_MS);

  expect(await next(messages)).toEqual({ event: "heartbeat", id: undefined, data: "{}" });
});

test.each([
  ["the request is aborted", () => connection.abort()],
  ["the body is cancelled", (messages) => messages.cancel()],
])("nothing is left of a stream once %s", async (_, disconnect) => {
  const handlers = process.listenerCount("SIGTERM");
  const messages = messagesOf(await open("?after=3"));
  await until("the subscription", async () => (await subscribers()) === 1);

  await disconnect(messages);

  await until("the subscription to end", async () => (await subscribers()) === 0);
  expect(process.listenerCount("SIGTERM")).toBe(handlers);
});

test("the log is read backwards in pages, whole or for one phase", async () => {
  await append(
    run,
    ["a", "b", "a"].map((phaseId) => ({ type: "phase.started", phaseId })),
  );
  const page = (query) => call(owner, "GET", `/runs/${run.runId}/log?${query}`);
  const numbers = async (query) => (await page(query)).body.events.map((event) => event.seq);

  expect(await numbers("")).toEqual(upTo(6));
  expect(await numbers("limit=2")).toEqual([5, 6]);
  expect(await numbers("limit=2&before=5")).toEqual([3, 4]);
  expect(await numbers("phase=a")).toEqual([4, 6]);
  for (const query of ["limit=1001", "limit=0", "before=x"]) expect((await page(query)).status).toBe(400);
});

// Last, because a process that has begun to shut down stays so.
test("SIGTERM ends open streams, and those opened after it", async () => {
  const others = process.listeners("SIGTERM");
  const messages = messagesOf(await open("?after=3"));

  for (const handler of process.listeners("SIGTERM")) if (!others.includes(handler)) handler("SIGTERM");

  expect((await messages.read()).done).toBe(true);
  expect((await messagesOf(await open()).read()).done).toBe(true);
});
