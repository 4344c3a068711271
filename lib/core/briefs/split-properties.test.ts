import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_PARTS, splitRequestSchema } from "@/lib/contracts/briefs";
import { sectionsOf } from "./sections";
import { previewSplit, splitBrief } from "./split-brief";

const SEEDED = { seed: 8, numRuns: 120 };

const title = fc.constantFrom("Sales", "Sales", "Background", "Out of scope", "数据", "🚀", "`x`");
const length = fc.oneof(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 300 }));

/** Each block is given its number, so that no two are alike. */
const block = fc.oneof(
  fc.tuple(fc.integer({ min: 1, max: 4 }), title).map(
    ([level, name]) =>
      (n) =>
        `${"#".repeat(level)} ${name} ${n}`,
  ),
  title.map((name) => (n) => `${name} ${n}\n---`),
  length.map((lines) => (n) => `Paragraph ${n}${"\nof 👩‍💻 words and more words".repeat(lines)}`),
  length.map((lines) => (n) => `- List ${n}${"\n- an item of it".repeat(lines)}`),
  length.map((lines) => (n) => `~~~ ${n}\n${"## a comment\n\ncode()\n".repeat(lines)}~~~`),
  length.map((lines) => (n) => `| Table ${n} |\n| - |${"\n| a row of it |".repeat(lines)}`),
);
const blocks = fc
  .array(block, { minLength: 1, maxLength: 150, size: "max" })
  .map((all) => all.map((make, n) => make(n)));

const scraps = fc
  .array(
    fc.constantFrom(
      "\n",
      "\n\n",
      "\r\n",
      "\r",
      "# a",
      "## b",
      "```",
      "---",
      "===",
      "> ",
      "- ",
      "|",
      "    ",
      "<!--",
      "[a]: b",
      "k: v",
      "é".repeat(700),
    ),
    { maxLength: 200, size: "max" },
  )
  .map((all) => `${all.join("")}end`);
const anyText = fc.oneof(
  blocks.map((all) => all.join("\n\n")),
  scraps,
);

const settings = fc.record({
  mode: fc.constantFrom("auto", "always", "never"),
  size: fc.integer({ min: 2000, max: 30_000 }),
  headings: fc.integer({ min: 1, max: 30 }),
  level: fc.integer({ min: 1, max: 6 }),
});

const joined = (parts) => parts.map(({ text }) => text).join("");

test("the parts that people are shown, joined, are the text", () => {
  fc.assert(
    fc.property(anyText, settings, (text, request) => {
      const { parts } = previewSplit(text, request);

      expect(joined(parts) === text).toBe(true);
      expect(parts.length).toBeLessThanOrEqual(MAX_PARTS);
      expect(new Set(parts.map(({ id }) => id)).size).toBe(parts.length);
    }),
    SEEDED,
  );
});

test("each line reaches the runs exactly once, in the context or in a part, and no fence or table is cut", () => {
  const linesOf = (text) => text.split("\n").sort().join("\n");
  fc.assert(
    fc.property(blocks, settings, (all, request) => {
      const text = all.map((one) => `${one}\n\n`).join("");
      const split = splitBrief(text, { ...request, group: true });
      fc.pre(split !== null);
      const texts = [split.context, ...split.parts.map((part) => part.text)];

      expect(linesOf(texts.join("")) === linesOf(text)).toBe(true);
      expect(joined(split.sectionsToGroup) === joined(split.parts)).toBe(true);
      const unbroken = all.filter((one) => /^[~|]/.test(one));
      expect(unbroken.filter((whole) => !texts.some((one) => one.includes(whole)))).toEqual([]);
    }),
    SEEDED,
  );
});

test("the cuts that are shown can be sent back, and give the same split", () => {
  fc.assert(
    fc.property(anyText, settings, (text, request) => {
      const { cuts } = previewSplit(text, request);
      const proposed = splitBrief(text, request);

      expect(splitBrief(text, splitRequestSchema.parse({ cuts }))).toEqual(proposed && { ...proposed, warnings: [] });
    }),
    SEEDED,
  );
});

test("a text's preamble and top-level sections, joined, are the text", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const { preamble, sections } = sectionsOf(text);

      expect(preamble + joined(sections) === text).toBe(true);
    }),
    SEEDED,
  );
});
