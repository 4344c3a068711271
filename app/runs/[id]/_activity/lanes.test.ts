import { expect, test } from "vitest";
import { buildsOf, lanesOf } from "./lanes";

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

test("a timeline is shown for a crew at work, for an executor once it has had a peer review, and for a chosen attempt", () => {
  const attempt = (id, fields) => ({
    id,
    status: "open",
    step: "execute",
    workflow: "solo",
    peerReviews: 0,
    ...fields,
  });
  const history = [
    attempt("solo"),
    attempt("reviewed", { peerReviews: 1 }),
    attempt("crew", { workflow: "crew" }),
    attempt("merged", { workflow: "crew", status: "merged" }),
  ];
  const shown = (address) => buildsOf([{ history }], address).map((build) => build.attempt.id);
  expect([shown({}), shown({ attempt: "merged" }), shown({ phase: "live" })]).toEqual([
    ["reviewed", "crew"],
    ["merged"],
    [],
  ]);
});
