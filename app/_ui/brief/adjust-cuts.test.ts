import { expect, test } from "vitest";
import { following, withRole } from "./adjust-cuts";

const TEXT = "Intro\n## A\na\n## B\nb\n## C\nc";
const CUTS = [
  { line: 1, role: "context" },
  { line: 2, role: "part" },
  { line: 4, role: "part" },
  { line: 6, role: "joined" },
];
const linesAfter = (edited) => following(TEXT, edited, CUTS)?.map(({ line }) => line);

test("cuts stay with their headings while the text is edited", () => {
  expect(linesAfter(TEXT.replace("a\n", "a\nmore\nlines\n"))).toEqual([1, 2, 6, 8]);
  expect(linesAfter(TEXT.replace("## B", "## Better"))).toEqual([1, 2, 4, 6]);
  expect(linesAfter(TEXT.replace("## B\nb\n", ""))).toEqual([1, 2, 4]);
});

test("another text altogether is split afresh", () => {
  expect(linesAfter("Something\nelse\nentirely\nnew")).toBeUndefined();
});

test("a part whose first section becomes context goes on with its second", () => {
  expect(withRole(CUTS, 4, "context").map(({ role }) => role)).toEqual(["context", "part", "context", "part"]);
});
