import { expect, test } from "vitest";
import { daysOf, monthAt } from "./months";

test("stepping back from a month's last day skips no month, and crosses years", () => {
  const moment = new Date("2026-03-31T23:30:00Z");
  expect([0, -1, -3].map((offset) => monthAt(moment, offset))).toEqual(["2026-03", "2026-02", "2025-12"]);
});

test("a month has its own number of days", () => {
  const lastDays = ["2028-02", "2026-02", "2026-12"].map((month) => daysOf(month).at(-1));
  expect(lastDays).toEqual(["2028-02-29", "2026-02-28", "2026-12-31"]);
});
