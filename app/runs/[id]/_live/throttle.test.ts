import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { throttle } from "./throttle";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("a burst of calls runs the work at once, and once more after the last", async () => {
  const work = vi.fn();
  const call = throttle(work, 100);
  for (let count = 0; count < 50; count++) call();
  expect(work).toHaveBeenCalledTimes(1);

  await vi.runAllTimersAsync();
  expect(work).toHaveBeenCalledTimes(2);
});

test("slow work is never overlapped, and a call made during it is not lost", async () => {
  const work = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 1000)));
  const call = throttle(work, 100);
  call();
  await vi.advanceTimersByTimeAsync(500);
  call();
  await vi.advanceTimersByTimeAsync(500);
  expect(work).toHaveBeenCalledTimes(1);

  await vi.runAllTimersAsync();
  expect(work).toHaveBeenCalledTimes(2);
});
