import { expect, test } from "vitest";
import { lanesOf } from "./lanes";

const ended = [
  { id: "long", status: "passed", endedAt: "10:09" },
  { id: "short", status: "passed", endedAt: "10:02" },
];
const all = [...ended, { id: "live", status: "running" }];
const ids = (lanes) => lanes.map((lane) => lane.id);

test("the live sessions have the lanes, unless an earlier one is chosen", () => {
  expect(ids(lanesOf(all, undefined, []))).toEqual(["live"]);
  expect(ids(lanesOf(all, "short", []))).toEqual(["short"]);
});

test("a session that someone is reading stays after it has ended", () => {
  expect(ids(lanesOf(all, undefined, ["short"]))).toEqual(["short", "live"]);
});

test("with nothing live, the session that ended last is shown", () => {
  expect(ids(lanesOf(ended, "unknown", []))).toEqual(["long"]);
});
