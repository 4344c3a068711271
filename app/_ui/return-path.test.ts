import { expect, test } from "vitest";
import { returnPath, signInPath } from "./return-path";

test("signing in returns to the page that was asked for, with its query", () => {
  const wanted = "/projects/prj_1/files?path=src%2Fa%26b.ts";
  const next = new URL(signInPath(wanted), "http://localhost").searchParams.get("next");

  expect(returnPath(next)).toBe(wanted);
});

test.each([
  "https://example.com/",
  "//example.com",
  "/\\example.com",
  "/\t/example.com",
  "/.//example.com",
  "javascript:alert(1)",
  "//",
  undefined,
])("signing in never leads to %j", (next) => {
  expect(returnPath(next)).toBe("/");
});
