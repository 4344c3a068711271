import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { followStream, LONGEST_RETRY_MS, SILENCE_LIMIT_MS } from "./follow-stream";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function follow(after) {
  const sources = [];
  const seen = [];
  const connection = [];
  const stop = followStream({
    after,
    open: (from) => {
      const source = Object.assign(new EventTarget(), { from, close: vi.fn() });
      sources.push(source);
      return source;
    },
    onEvent: (event) => seen.push(event.seq),
    onConnection: (connected) => connection.push(connected),
  });
  const fire = (type, data) => sources.at(-1).dispatchEvent(new MessageEvent(type, { data: JSON.stringify(data) }));
  return { sources, seen, connection, stop, fire };
}

test("after an error it says so, resumes from its last number and repeats nothing", () => {
  const { sources, seen, connection, fire } = follow(4);
  fire("open");
  fire("message", { seq: 5 });
  fire("error");
  vi.advanceTimersByTime(LONGEST_RETRY_MS);
  fire("open");
  fire("message", { seq: 5 });
  fire("message", { seq: 6 });

  expect(sources.map((source) => source.from)).toEqual([4, 5]);
  expect(sources[0].close).toHaveBeenCalled();
  expect(seen).toEqual([5, 6]);
  expect(connection).toEqual([true, false, true]);
});

test("heartbeats keep a quiet stream open, and their absence replaces it", () => {
  const { sources, connection, fire } = follow(0);
  fire("open");
  vi.advanceTimersByTime(SILENCE_LIMIT_MS - 1);
  fire("heartbeat");
  vi.advanceTimersByTime(SILENCE_LIMIT_MS - 1);
  expect(connection).toEqual([true]);

  vi.advanceTimersByTime(LONGEST_RETRY_MS);
  expect(connection).toEqual([true, false]);
  expect(sources).toHaveLength(2);
});

test("once stopped, it does not reconnect", () => {
  const { sources, stop, fire } = follow(0);
  fire("error");
  stop();
  vi.runAllTimers();

  expect(sources).toHaveLength(1);
});
