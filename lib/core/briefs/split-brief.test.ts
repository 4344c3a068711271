import { describe, expect, test } from "vitest";
import { FENCE, PREAMBLE, prose, section, SPECIFICATION } from "@/test/briefs/texts";
import { referencesIn } from "./references";
import { sectionsOf } from "./sections";
import { previewSplit, splitBrief } from "./split-brief";

const ALWAYS = { mode: "always" };
const titles = (text, request = ALWAYS) => splitBrief(text, request)?.parts.map(({ title }) => title);
const numbered = (count, length) => Array.from({ length: count }, (_, n) => section(`Topic ${n}`, length)).join("");

describe("when a brief is split", () => {
  test("auto leaves it whole until it passes the size or the heading count", () => {
    expect(splitBrief(SPECIFICATION, {})).toBeNull();
    expect(splitBrief(numbered(20, 100), {})).toBeNull();

    expect(titles(SPECIFICATION, { size: 12_000 })).toEqual(["Sales", "Refunds", "Reports"]);
    expect(titles(numbered(21, 100), {})).toEqual(["Topic 0 and 10 more", "Topic 11 and 9 more"]);
    expect(titles(numbered(4, 100), { headings: 2 })).toEqual(["Topic 0 and Topic 1", "Topic 2 and Topic 3"]);
  });

  test("never leaves any brief whole", () => {
    expect(splitBrief(numbered(30, 9000), { mode: "never" })).toBeNull();
  });

  test("always splits even a short one, and says so when there is nowhere to cut", () => {
    expect(titles(PREAMBLE + numbered(3, 10))).toHaveLength(3);
    expect(previewSplit("Add search.", ALWAYS)).toMatchObject({
      parts: [{ title: "Add search.", text: "Add search." }],
      warnings: [expect.stringContaining("one piece")],
    });
  });
});

describe("where it is cut", () => {
  test("at headings as CommonMark reads them", () => {
    const impostors = `${FENCE}    ## indented\n\n> ## quoted\n\n<!--\n## commented\n-->\n\n##unspaced\n\n- item\n  ## in a list\n\n`;
    const text = `---\ntitle: Till\n---\n${section("**Sales** &amp; `tax` ##", 9000)}${impostors}Refunds\n---\n${prose("x", 9000)}`;

    expect(titles(text)).toEqual(["Sales & tax", "Refunds"]);
  });

  test("at the level that was asked for, or the next one down where there is none", () => {
    const chapter = (name) => `## ${name}\n\n${section(`${name} 1`, 9000, "###")}${section(`${name} 2`, 9000, "###")}`;
    const text = PREAMBLE + chapter("A") + chapter("B");

    expect(titles(text)).toEqual(["A", "B"]);
    expect(titles(text, { ...ALWAYS, level: 3 })).toEqual(["A", "A 2", "B", "B 2"]);
    expect(titles(PREAMBLE + section("A", 9000, "####") + section("B", 9000, "####"))).toEqual(["A", "B"]);
  });

  test("small sections are joined, but under always never to one of 8,000 characters", () => {
    const text = section("A", 500) + section("B", 500) + section("C", 8000) + section("D", 500) + section("E", 12_000);

    expect(titles(text)).toEqual(["A and B", "C", "D", "E"]);
    expect(titles(text, { size: 20_000 })).toEqual(["A, B, C and D", "E"]);
  });

  test("an oversized section is cut at its deeper headings first, and then between paragraphs", () => {
    const text = `## Sales\n\n${section("Cash", 3000, "###")}${section("Cards", 15_000, "###")}${section("Reports", 9000)}`;
    const { parts } = splitBrief(text, { ...ALWAYS, size: 10_000 });

    expect(parts.map(({ title }) => title)).toEqual(["Sales", "Cards", "Cards (continued)", "Reports"]);
    expect(parts[2].text).toMatch(/^Rule \d+/);
  });

  test("a text without headings or blank lines is cut between lines", () => {
    const { parts } = splitBrief("One more thing to build.\n".repeat(4000), {});

    expect(parts.map(({ text }) => Math.round(text.length / 1000))).toEqual([33, 33, 33]);
  });

  test("a table that is larger than a part stays whole, with a warning", () => {
    const table = `| Item | Limit |\n| - | - |\n${"| coffee | 12 |\n".repeat(400)}`;
    const { parts, warnings } = previewSplit(`${prose("x", 1000)}${table}\n${prose("y", 1000)}`, { size: 2000 });

    expect(parts.filter(({ text }) => text.includes(table))).toHaveLength(1);
    expect(warnings).toEqual([expect.stringContaining("never cut")]);
  });

  test("more than fifty parts are joined down to fifty, with a warning", () => {
    const { parts, warnings } = previewSplit(numbered(70, 8000), ALWAYS);

    expect(parts).toHaveLength(50);
    expect(warnings).toEqual([expect.stringContaining("at most 50 parts")]);
  });

  test("to get down to fifty, no section of 8,000 characters is joined while smaller ones can be", () => {
    const large = Array.from({ length: 40 }, (_, n) => section(`Large ${n}`, 8000)).join("");
    const all = titles(large + numbered(60, 4500));

    expect(all).toHaveLength(50);
    expect(all.slice(0, 40)).toEqual(Array.from({ length: 40 }, (_, n) => `Large ${n}`));
  });

  test("a long brief that is all one code block stays whole, and says why", () => {
    const { warnings } = previewSplit(`\`\`\`markdown\n${numbered(10, 9000)}\`\`\`\n`, {});

    expect(warnings).toEqual([expect.stringContaining("is one block")]);
  });

  test("parts have distinct ids and their own titles, whatever the headings are", () => {
    const { parts } = splitBrief(
      ["用户登录", "数据导出", "数据导出", "🚀"].map((title) => section(title, 9000)).join(""),
      ALWAYS,
    );

    expect(parts.map(({ id, title }) => `${id} ${title}`)).toEqual([
      "P1 用户登录",
      "P2 数据导出",
      "P3 数据导出",
      "P4 🚀",
    ]);
  });
});

describe("context", () => {
  test("is the preamble and the sections that ask for nothing, wherever they stand", () => {
    const opening = PREAMBLE + section("1. Background and motivation", 300) + section("Personas", 300);
    const excluded = "## Out of scope\n\nIt must not handle stock.\n\n";
    const { context, parts } = splitBrief(
      opening + section("Sales", 9000) + excluded + section("Reports", 9000),
      ALWAYS,
    );

    expect(context).toBe(opening + excluded);
    expect(parts.map(({ text }) => text)).toEqual([section("Sales", 9000), section("Reports", 9000)]);
  });

  test("is not a section that only sounds like it, or that states a requirement", () => {
    const overview = "## Overview\n\nThe till must work offline.\n\n";

    expect(titles(overview + section("Sales", 9000) + section("Background jobs", 9000))).toEqual([
      "Overview",
      "Sales",
      "Background jobs",
    ]);
  });

  test.each([
    ["Version history", "Users can restore any earlier version.", "| Version | Date |\n| - | - |\n| 1.0 | May |"],
    ["Table of contents", "Each page must show its headings.", "- [Sales](#sales)"],
    ["References", "A paper cites others.", "- https://example.com/tax"],
    ["Summary", "Add a screen with the totals.", "That is all there is to a till."],
  ])("is not a feature called %s, and is named when it is the document's own", (title, feature, apparatus) => {
    const withSection = (text) => `${section("Sales", 9000)}${section("Reports", 9000)}## ${title}\n\n${text}\n`;

    expect(titles(withSection(feature))).toEqual(["Sales", "Reports", title]);
    expect(splitBrief(withSection(apparatus), ALWAYS).warnings).toEqual([
      `Taken for context, which every part reads and none builds: “${title}”.`,
    ]);
  });

  test("takes in the subsections of a chapter of background", () => {
    const text = `# Background\n\n${section("History", 300)}# Features\n\n${numbered(2, 9000)}`;

    expect(splitBrief(text, ALWAYS).context).toBe(`# Background\n\n${section("History", 300)}`);
  });

  test("is bounded: a huge opening is work like the rest", () => {
    const { context, warnings } = previewSplit(prose("everything", 60_000) + numbered(2, 9000), {});

    expect([context, warnings]).toEqual(["", [expect.stringContaining("Context may be at most")]]);
  });
});

test("the sections are handed on when an agent is to group them", () => {
  const { sectionsToGroup, parts } = splitBrief(PREAMBLE + numbered(4, 100), { headings: 2, group: true });

  expect(parts).toHaveLength(2);
  expect(sectionsToGroup.map(({ id, title }) => `${id} ${title}`)).toEqual(
    [0, 1, 2, 3].map((n) => `S${n + 1} Topic ${n}`),
  );
});

describe("an adjusted split", () => {
  const TEXT = "Intro\n\n## A\n\n```\ncode\n```\n\n## B\n\n| a |\n| - |\n| 1 |\n\n## C\n";
  const at = (line, role = "part", title?) => ({ line, role, title });

  test("is followed as it was given", () => {
    expect(splitBrief(TEXT, { cuts: [at(1, "context"), at(3, "part", "First"), at(9, "joined"), at(15)] })).toEqual({
      context: "Intro\n\n",
      parts: [
        { id: "P1", title: "First", text: TEXT.slice(7, -5) },
        { id: "P2", title: "C", text: "## C\n" },
      ],
      sectionsToGroup: null,
      warnings: [],
    });
  });

  test.each([
    ["leaves out the start", [at(3), at(9)], "must be at line 1"],
    ["cuts a code block", [at(1), at(6)], "Try line 5 or line 9"],
    ["cuts a table", [at(1), at(13)], "cannot be cut at line 13"],
    ["cuts past the end", [at(1), at(99)], "Try line 15."],
    ["repeats a cut", [at(1), at(9), at(9)], "repeated or out of order"],
    ["builds nothing", [at(1, "context")], "Every section is context"],
  ])("is refused if it %s", (_, cuts, cause) => {
    expect(() => splitBrief(TEXT, { cuts })).toThrow(cause);
  });

  test("is refused with more than fifty parts", () => {
    const cuts = Array.from({ length: 51 }, (_, index) => at(index + 1));

    expect(() => splitBrief("line\n".repeat(51), { cuts })).toThrow("at most 50 parts");
  });
});

test("a text's top-level sections come after its title", () => {
  expect(sectionsOf("# T\r\nIntro\r\n## A\r\n### A1\r\n## B\r\n")).toEqual({
    preamble: "# T\r\nIntro\r\n",
    sections: [
      { title: "A", text: "## A\r\n### A1\r\n" },
      { title: "B", text: "## B\r\n" },
    ],
  });
});

test.each([
  ["@./docs/spec.md", ["alone docs/spec.md"]],
  ["See below.\n@my notes.txt", ["perhaps my notes.txt"]],
  ["Build what @docs/spec.md says.", ["mention docs/spec.md"]],
  ["@docs/spec.md, and nothing more", ["mention docs/spec.md"]],
  ["@a.md and @b.pdf", ["mention a.md", "mention b.pdf"]],
  ["- Follow (@v1.2/spec.docx).", ["mention v1.2/spec.docx"]],
  ["按照@文档/规格.md实现", ["mention 文档/规格.md"]],
  ["Ask @alice or bob@example.md about @types/node, @src/app.ts, @spec.md.bak and `@spec.md`.", []],
  ["```py\n@app.route\nsee @spec.md\n```", []],
])("%j names these files: %j", (text, named) => {
  expect(referencesIn(text).map(({ kind, path }) => `${kind} ${path}`)).toEqual(named);
});
