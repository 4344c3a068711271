import { expect, test } from "vitest";
import { isTestPath } from "./test-paths";

test("tests, fixtures and snapshots are told from source files with similar names", () => {
  const tests = [
    "src/a.test.tsx",
    "test/help.js",
    "src/test-neg.js",
    "src/fixtures/neg.json",
    "a/test_b.py",
    "a/b_test.go",
    "conftest.py",
    "a/b.test.js.snap",
  ];
  const sources = ["src/latest.js", "src/test-paths.ts", "contest/a.py", "src/inspect.rs"];

  expect([...tests, ...sources].filter(isTestPath)).toEqual(tests);
});
