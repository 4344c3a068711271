import { expect, test } from "vitest";
import { added, deleted, edited, renamed, SURROUNDINGS } from "@/test/changes";
import { affects, touchesIn, undoAll } from "./touches";

const undo = (...changes) => undoAll(touchesIn(changes, SURROUNDINGS), changes);
const putBack = (path, from = path) => ({ path, from: { commit: "head", path: from } });
const removed = (path) => ({ path, content: null });

test("the base's tests, snapshots, settings and check scripts are put back, and new runner settings are removed", () => {
  const old = ["test/a.js", "src/__snapshots__/a.snap", "tsconfig.json", "scripts/check.sh"];

  expect(undo(...old.map((path) => edited(path)), deleted(".eslintrc"), added("vitest.config.ts"))).toEqual([
    ...[...old, ".eslintrc"].map((path) => putBack(path)),
    removed("vitest.config.ts"),
  ]);
});

test("source, dependencies, new tests, the run's own tests and a new package's settings are left alone", () => {
  expect(
    undo(
      edited("src/a.js"),
      edited("package-lock.json"),
      edited("scripts/deploy.sh"),
      added("test/new.test.js"),
      { ...edited("test/ours.test.js"), basePath: null },
      added("web/tsconfig.json"),
    ),
  ).toEqual([]);
});

test("new tests stay out while old tests are put back, and stay in while only settings are", () => {
  const test = added("test/new.test.js");
  expect(undo(test, edited("test/help.js"))).toEqual([removed(test.path), putBack("test/help.js")]);
  expect(undo(test, edited(".c8rc.json"))).toEqual([putBack(".c8rc.json")]);
});

test("a rename is followed, unless it hides the test or would break the old text's imports", () => {
  const from = "test/a.test.js";
  expect(undo(renamed(from, "test/b.test.js"))).toEqual([putBack("test/b.test.js", from)]);
  expect(undo(renamed(from, `${from}.off`))).toEqual([removed(`${from}.off`), putBack(from)]);
  expect(undo(renamed(from, "test/unit/a.test.js", "'../src'", "'../../src'"))).toEqual([
    removed("test/unit/a.test.js"),
    putBack(from),
  ]);
});

test("a change affects the checks that read it, in its own folder and above or below it", () => {
  const [touch] = touchesIn([edited("web/tsconfig.json")], SURROUNDINGS);
  const affected = (kind, directory) => affects(touch, { kind, directory });

  expect([affected("types", ""), affected("types", "web"), affected("build", "web/app")]).toEqual([true, true, true]);
  expect([affected("types", "website"), affected("lint", "web")]).toEqual([false, false]);
});
