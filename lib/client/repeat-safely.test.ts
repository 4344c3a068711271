import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { AppError } from "@/lib/contracts/errors";
import { repeatSafely } from "./repeat-safely";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** The keys under which one call sent its request, to a server that always fails with `code`, or succeeds. */
async function keysSent(sendOnce, request, code?, given?) {
  const keys = [];
  const sending = sendOnce(request, given, async (key) => {
    keys.push(key);
    if (code) throw new AppError(code, "No.");
  }).catch(() => {});
  await vi.runAllTimersAsync();
  await sending;
  return keys;
}

test("a request that stays in doubt is tried four times, and keeps its key until it has been answered", async () => {
  const sendOnce = repeatSafely();
  const [key, ...repeats] = await keysSent(sendOnce, "first", "internal");

  expect(repeats).toEqual([key, key, key]);
  expect(await keysSent(sendOnce, "another")).not.toContain(key);
  expect(await keysSent(sendOnce, "first")).toEqual([key]);
  expect(await keysSent(sendOnce, "first")).not.toContain(key);
});

test("a refusal is not repeated, and a caller's own key is used as it is", async () => {
  expect(await keysSent(repeatSafely(), "first", "conflict", "own")).toEqual(["own"]);
});
