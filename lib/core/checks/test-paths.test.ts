import { expect, test } from "vitest";
import { isTestPath } from "./test-paths";

test("tests, fixtures and snapshots are told from source files with similar names", () => {
  const tests = ["src/a.test.tsx", "test/help.js", "a/test_b.py", "a/b_test.go", "conftest.py", "a/b.test.js.snap"];
  const sources = ["src/latest.js", "src/test-paths.ts", "contest/a.py", "shop/fixtures/prices.json", "src/inspect.rs"];

  expect([...tests, ...sources].filter(isTestPath)).toEqual(tests);
});
