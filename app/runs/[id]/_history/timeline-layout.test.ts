import { expect, test } from "vitest";
import { layOutTimeline } from "./timeline-layout";

const at = (seconds) => (seconds === null ? null : new Date(seconds * 1000).toISOString());
const phase = (taskId, start, end) => ({
  kind: "execute",
  status: end === null ? "running" : "passed",
  taskId,
  startedAt: at(start),
  endedAt: at(end),
});
const boxes = (tracks) => tracks.map(({ label, bars }) => [label, bars.map((bar) => [bar.left, bar.width])]);

test("tasks that ran side by side overlap on their own tracks, and a live one reaches now", () => {
  const tracks = layOutTimeline([phase("T2", 25, null), phase("T1", 0, 50), phase("T3", null, null)], 100_000);

  expect(boxes(tracks)).toEqual([
    ["T1", [[0, 0.5]]],
    ["T2", [[0.25, 0.75]]],
  ]);
});

test("a day of waiting does not squeeze the work out of sight", () => {
  const [first, second] = layOutTimeline([phase(null, 0, 60), phase("T1", 86_400, 86_460)], 0);

  expect(first.bars[0].width).toBeGreaterThan(0.45);
  expect(second.bars[0].left).toBeGreaterThan(first.bars[0].width);
});

test("a phase that took no time still has a place", () => {
  expect(boxes(layOutTimeline([phase("T1", 5, 5)], 0))).toEqual([["T1", [[0, 1]]]]);
});
