import { expect, test } from "vitest";
import { orderFiles } from "./order-files";

const file = (path, change = {}) => ({ path, status: "modified", additions: 1, deletions: 0, patch: "@@", ...change });

test("changed tests come first, a test renamed out of sight among them, then new tests", () => {
  const listed = orderFiles([
    file("src/latest.ts"),
    file("src/new.test.ts", { status: "added" }),
    file("tests/old.py"),
    file("attic/x.txt", { status: "renamed", oldPath: "src/x.spec.js" }),
  ]);

  expect(listed.map(({ file, test }) => [file.path, test])).toEqual([
    ["tests/old.py", "changed"],
    ["attic/x.txt", "changed"],
    ["src/new.test.ts", "new"],
    ["src/latest.ts", null],
  ]);
});

test("large and binary files begin folded", () => {
  const listed = orderFiles([file("lock", { additions: 5000 }), file("logo.png", { patch: null }), file("a.ts")]);

  expect(listed.map(({ folded }) => folded)).toEqual([true, true, false]);
});
