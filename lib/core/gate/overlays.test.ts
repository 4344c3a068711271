import { expect, test } from "vitest";
import { dueOverlays } from "./overlays";

const FILES = [
  { path: "test/a.test.js", content: 'import { help } from "./helpers.js";', overlay: true },
  { path: "test/helpers.js", content: "", overlay: true },
  { path: "test/b.test.js", content: "", overlay: true },
  { path: "test/unnamed.test.js", content: "", overlay: true },
  { path: "outside.mjs", content: "" },
];
const ALL = FILES.slice(0, 4).map(({ path }) => path);

function dueWithFirst(later, second = {}) {
  const criteria = [
    { id: "C1", command: "node --test ./test/a.test.js test/b.test.json", ratcheted: false },
    { id: "C2", command: "node --test test/b.test.js", ratcheted: false, ...second },
    { id: "C3", command: "npm test", ratcheted: false },
  ];
  const tasks = [
    { key: "1", status: "active", criteria: ["C1"] },
    { key: "2", status: "pending", criteria: ["C2", "C3"], ...later },
  ];
  return dueOverlays({ criteria, tasks }, tasks[0], FILES).map(({ path }) => path);
}

test("an overlay is due with the first criterion that names it, and brings the overlays that it imports", () => {
  expect(dueWithFirst({})).toEqual(["test/a.test.js", "test/helpers.js"]);
  expect(dueWithFirst({}, { ratcheted: true })).toEqual(ALL.slice(0, 3));
});

test("an overlay waits while a later task still serves its criterion", () => {
  expect(dueWithFirst({ criteria: ["C1"] })).toEqual([]);
});

test.each([
  ["done", { status: "done" }],
  ["skipped", { status: "skipped" }],
  ["free to be skipped", { criteria: [] }],
])("every overlay is due once the other tasks are %s", (_name, later) => {
  expect(dueWithFirst(later)).toEqual(ALL);
});
