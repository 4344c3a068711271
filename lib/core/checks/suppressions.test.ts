import { expect, test } from "vitest";
import { newSuppressions } from "./suppressions";

test("new suppression comments are listed with their lines, and moved ones, code and prose are not", () => {
  const patch = [
    "@@ -1,3 +10,6 @@",
    "+// @ts-nocheck",
    " const old = 1; // eslint-disable-line",
    "-/* istanbul ignore next */",
    "+const noqa = 'eslint-disable';",
    "+  /* istanbul ignore next */",
    "+import os  # noqa: F401",
    "@@ -40 +50 @@",
    "+total = add(a)  # type: ignore",
  ].join("\n");

  expect(
    newSuppressions([
      { path: "src/a.ts", patch },
      { path: "README.md", patch },
      { path: "logo.png", patch: null },
    ]),
  ).toEqual([
    { path: "src/a.ts", line: 10, text: "// @ts-nocheck" },
    { path: "src/a.ts", line: 14, text: "import os # noqa: F401" },
    { path: "src/a.ts", line: 50, text: "total = add(a) # type: ignore" },
  ]);
});
