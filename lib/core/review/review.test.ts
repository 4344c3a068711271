import { expect, test } from "vitest";
import { mentionedIn, mentionOf } from "./mentions";
import { spellOut } from "./spell-out";

const MEMBERS = [
  { name: "Lead", email: "lead@example.com" },
  { name: "Lead Reviewer", email: "reviewer@example.com" },
  { name: "Tester", email: "one@example.com" },
  { name: "Tester", email: "two@example.com" },
];

test.each([
  ["@lead, look. @Lead!", ["lead@example.com"]],
  ["(@Lead Reviewer)", ["reviewer@example.com"]],
  ["@two@example.com.", ["two@example.com"]],
  ["@Leader, or write to team@lead", []],
])("%j mentions %j", (text, emails) => {
  expect(mentionedIn(text, MEMBERS).map(({ email }) => email)).toEqual(emails);
});

test("a member's mention reaches them alone, even beside a namesake", () => {
  for (const member of MEMBERS) expect(mentionedIn(mentionOf(member, MEMBERS), MEMBERS)).toEqual([member]);
});

test("a request quotes each comment's place, and what a reply answers", () => {
  const line = { kind: "line", path: "src/a.js", side: "new", line: 4, text: "  log(`a`);" };
  const task = { kind: "task", id: "T1", title: "Index" };

  expect(
    spellOut([
      { number: 3, anchor: line, text: "Remove it.", thread: null },
      { number: 4, anchor: task, text: "Yes.", thread: { number: 1, text: "Split\nit?" } },
    ]).split("\n\n"),
  ).toEqual([
    "Comment 3, on src/a.js line 4 (`` log(`a`); ``): Remove it.",
    'Comment 4, on task T1 (Index), in reply to "Split it?": Yes.',
  ]);
});
