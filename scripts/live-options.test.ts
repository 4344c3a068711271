import { expect, test } from "vitest";
import { readLiveOptions } from "./live-options";

const WITH_KEY = { PROOFLINE_LIVE_KEY: "made-up-key" };

test("a vendor's usual variable is never taken for the key, and one line says what to do", () => {
  const read = () => readLiveOptions(["--vendor", "anthropic"], { ANTHROPIC_API_KEY: "made-up-key" });
  expect(read).toThrow(/^Usage: PROOFLINE_LIVE_KEY=.*$/);
});

test("the budget is small unless one is given", () => {
  expect(readLiveOptions(["--vendor", "google"], WITH_KEY)).toEqual({
    vendor: "google",
    key: { apiKey: "made-up-key" },
    budgetUsd: 3,
  });
  expect(readLiveOptions(["--vendor=openai", "--budget=0.5"], WITH_KEY).budgetUsd).toBe(0.5);
});

test.each([
  [[], "--vendor: Name the vendor"],
  [["--vendor=openai", "--budget=lots"], "--budget: Give a number"],
  [["--vendor=openai", "--base-url=example.com"], "--base-url: Give an http"],
  [["--model=x"], "Unknown option '--model'"],
])("%j is refused with its cause", (args, cause) => {
  expect(() => readLiveOptions(args, WITH_KEY)).toThrow(cause);
});
