import { expect, test } from "vitest";
import { escapeMentions } from "./escape-mentions";

const ENTRIES = ["src", "README.md", ".env", "résumé 1.md"];

test.each([
  "@src",
  "@src/a.ts:12",
  "(@README.md)",
  "see @README.md.",
  "@README.md#L3",
  "@.env",
  "@/workspace/src",
  "@nowhere/../src",
  "@résumé\\ 1.md",
])("%s could name a file, and is escaped", (prompt) => {
  expect(escapeMentions(prompt, ENTRIES)).toBe(prompt.replace("@", "\\@"));
});

test.each(["@scope/pkg@1.2.3", "@@ -1,2 +1,3 @@", "ann@example.com", "@param {string} src", "a @ b", "\\@src"])(
  "%s names no file, and stays as it is",
  (prompt) => {
    expect(escapeMentions(prompt, ENTRIES)).toBe(prompt);
  },
);
