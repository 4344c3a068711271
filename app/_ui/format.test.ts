import { expect, test } from "vitest";
import { formatDuration, formatElapsed, formatMoney, formatMoneyRange, formatPrice, formatSpend } from "./format";

test("a small spend never reads as nothing", () => {
  expect([0, 0.0004, 8.421, 1234].map(formatMoney)).toEqual(["$0.00", "<$0.01", "$8.42", "$1,234.00"]);
});

test("a range whose ends read the same is one amount", () => {
  expect([formatMoneyRange(0.011, 0.012), formatMoneyRange(1, 3)]).toEqual(["$0.01", "$1.00 to $3.00"]);
});

test("an estimate is marked once", () => {
  expect([0.0004, 8.421].map((usd) => formatSpend({ usd, estimated: true }))).toEqual(["<$0.01", "~$8.42"]);
});

test("a price keeps its fractions of a cent, and a whole one has none", () => {
  expect([25, 2.5, 0.075].map(formatPrice)).toEqual(["$25", "$2.50", "$0.075"]);
});

test("a duration just short of the next unit does not round up into it", () => {
  expect([999.9, 9999, 59_999, 3_599_999].map(formatDuration)).toEqual(["999 ms", "9.9 s", "59 s", "59m 59s"]);
});

test("a browser's clock that is behind the server's shows no negative time", () => {
  expect([-4000, 7_500_000].map(formatElapsed)).toEqual(["0s", "2h 05m"]);
});
