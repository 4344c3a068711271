import { expect, test } from "vitest";
import { anchorOf, hunksOf, lineOf } from "./diff-lines";
import { highlight } from "./highlight";

const ENDS = { from: "base", to: "head" };
const hunks = hunksOf(
  "@@ -1,3 +1,4 @@\n }\n-let a;\n+/* one\r\n+two */ const a = 1;\n }\n\\ No newline at end of file\n",
);
const [lines] = hunks;

test("a comment on any line of a diff is found under that line", () => {
  const file = { path: "b.js", oldPath: "a.js" };
  expect(lines.map((line) => lineOf(anchorOf(line, file, ENDS), lines, ENDS))).toEqual(lines);
  expect(anchorOf(lines[1], file, ENDS)).toMatchObject({ side: "old", path: "a.js", line: 2, commit: "base" });
});

test("a comment from an earlier commit follows its text, and never lands on another line", () => {
  const earlier = (line, text) => lineOf({ side: "new", commit: "earlier", line, text }, lines, ENDS);
  expect(earlier(9, "/* one")).toBe(lines[2]);
  expect(earlier(4, "}")).toBe(lines[4]);
  expect([earlier(2, "gone"), earlier(9, "}")]).toEqual([undefined, undefined]);
});

test("highlighting keeps each line's text, carries a comment across lines, and leaves unknown files plain", () => {
  const tokens = highlight("src/a.js", hunks);
  expect(
    lines.map((line) =>
      tokens
        .get(line)
        .map(({ text }) => text)
        .join(""),
    ),
  ).toEqual(lines.map(({ text }) => text));
  expect(tokens.get(lines[3])).toEqual(
    expect.arrayContaining([
      { text: "two */", look: "text-text-3" },
      { text: "const", look: "font-semibold" },
    ]),
  );
  expect(highlight("LICENSE", hunks).size).toBe(0);
});
