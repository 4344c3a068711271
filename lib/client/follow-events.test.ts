import { createServer } from "node:http";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { listenOnLoopback } from "@/test/loopback";
import { followEvents, SILENCE_LIMIT_MS } from "./follow-events";

afterEach(() => vi.useRealTimers());

const frames = (...numbers) => numbers.map((seq) => `id: ${seq}\ndata: ${JSON.stringify({ seq })}\n\n`).join("");
const stream = (response) => response.writeHead(200, { "content-type": "text/event-stream" });
const refuse = (status, code, message) => (response) =>
  response.writeHead(status).end(JSON.stringify({ error: { code, message } }));

/** The server gives each request the next of `answers`. */
async function following(answers, options = {}) {
  const [asked, troubles] = [[], []];
  const server = createServer(({ url, headers }, response) => {
    asked.push(`${url} ${headers.authorization}`);
    answers.shift()(response);
  });
  const host = await listenOnLoopback(server);
  const stopping = new AbortController();
  onTestFinished(() => stopping.abort());
  const events = followEvents({
    url: (after) => `http://${host}/${after}`,
    token: "t",
    after: 4,
    signal: stopping.signal,
    onTrouble: (trouble) => troubles.push(trouble),
    ...options,
  });
  return { events, asked, troubles, stopping, next: async () => (await events.next()).value?.seq };
}

test("through a cut in mid-event, a proxy's error and a limit, it says what is wrong and resumes from its last number", async () => {
  const { next, asked, troubles } = await following([
    (response) => stream(response).end(frames(5, 6).slice(0, -4)),
    (response) => response.writeHead(404).end("<h1>No such backend</h1>"),
    refuse(429, "rate_limited", "Too many streams."),
    (response) => stream(response).write(`: connected\n\nevent: heartbeat\ndata: {}\n\n${frames(6, 9)}`),
  ]);

  expect([await next(), await next(), await next()]).toEqual([5, 6, 9]);
  expect(asked).toEqual(["/4 Bearer t", "/5 Bearer t", "/5 Bearer t", "/5 Bearer t"]);
  expect(troubles).toEqual([
    null,
    "The server ended the stream.",
    "The server answered 404.",
    "Too many streams.",
    null,
  ]);
});

test("a refusal ends it with the server's own words", async () => {
  const { next } = await following([refuse(404, "not_found", "There is no such run.")]);

  await expect(next()).rejects.toMatchObject({ code: "not_found", message: "There is no such run." });
});

test("a slow reader is not taken for a silent server, and a silent server is", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  let open;
  const { next, troubles } = await following([(response) => (open = stream(response)).write(frames(5))]);
  await next();

  await vi.advanceTimersByTimeAsync(2 * SILENCE_LIMIT_MS);
  open.write(frames(6));
  expect(await next()).toBe(6);
  expect(troubles).toEqual([null]);

  void next();
  await vi.advanceTimersByTimeAsync(SILENCE_LIMIT_MS);
  await vi.waitFor(() => expect(troubles).toEqual([null, "Proofline cannot be reached."]));
});

test("a stream that is meant to end is asked for again without complaint, until an abort", async () => {
  const answers = [frames(5), "", frames(6, 7)].map((text) => (response) => stream(response).end(text));
  const { next, troubles, stopping } = await following(answers, { restMs: 1 });

  expect([await next(), await next()]).toEqual([5, 6]);
  stopping.abort();
  expect(await next()).toBeUndefined();
  expect(troubles.filter(Boolean)).toEqual([]);
});
