import { zipSync } from "fflate";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { aDocx, heading, item, LISTS, paragraph, run, SCREENSHOT, styled, table } from "@/test/briefs/docx";
import { aPdf, japanese, JAPANESE, JAPANESE_PDF, latin, LOCKED_PDF, SCAN } from "@/test/briefs/pdf";
import { SPECIFICATION } from "@/test/briefs/texts";
import { readFile } from "./read-file";

const read = (bytes, more = {}) => readFile({ bytes: Buffer.from(bytes), ...more });

describe("text", () => {
  const SCRIPTS = "# 收银机 🚀\n\nКасса, صندوق, कैशियर.\n";

  test.each([
    ["UTF-8", Buffer.from(SCRIPTS), false],
    ["UTF-8", Buffer.from(`\uFEFF${SCRIPTS.replaceAll("\n", "\r")}`), false],
    ["UTF-16BE", iconv.encode(SCRIPTS, "utf16be", { addBOM: true }), false],
    ["UTF-32LE", iconv.encode(SCRIPTS, "utf32le", { addBOM: true }), false],
    ["UTF-16LE", iconv.encode(SCRIPTS, "utf16le"), true],
    ["UTF-16BE", iconv.encode(SCRIPTS, "utf16be"), true],
  ])("in any script reads the same from %s (%#)", async (name, bytes, guessed) => {
    expect(await read(bytes)).toMatchObject({ text: SCRIPTS, encoding: { name, guessed } });
  });

  test.each([
    ["windows-1252", "Keep a café’s total in €."],
    ["windows-1252", "Größe, Maße und Übergröße ändern – “später”."],
    ["windows-1251", "Касса для небольших магазинов. Итог продажи хранится в рублях и не округляется дважды."],
    ["Shift_JIS", "売上は一日ごとに集計する。返品には店長の承認が必要です。レシートは印刷しない。"],
  ])("in %s is read, with a warning that this is a guess and a preview", async (name, text) => {
    const file = await read(iconv.encode(text, name));

    expect(file).toMatchObject({ text, encoding: { name, guessed: true } });
    expect(file.warnings).toEqual([expect.stringMatching(`${name} is a guess.*${text.slice(0, 15)}`)]);
  });

  test("is read in the encoding that the person names", async () => {
    const bytes = iconv.encode("Zażółć gęślą", "windows-1250");

    expect(await read(bytes, { encoding: "windows-1250" })).toMatchObject({ text: "Zażółć gęślą", warnings: [] });
    await expect(read(bytes, { encoding: "klingon" })).rejects.toThrow("encoding is not known");
  });

  test("with one damaged byte stays UTF-8, and the damage is pointed out", async () => {
    const { text, warnings } = await read(Buffer.concat([Buffer.from(SPECIFICATION), Buffer.from([0xe9])]));

    expect(text).toBe(`${SPECIFICATION}\uFFFD`);
    expect(warnings.at(-1)).toContain("1 character could not be read");
  });

  test("loses its front matter, and says so, but keeps prose between two rules", async () => {
    const prose = "---\nBuild a till.\n---\n";

    expect(await read(`---\ntitle: Till\ntags:\n  - shop\n---\n\n${SCRIPTS}`)).toMatchObject({
      text: SCRIPTS,
      warnings: ["The front matter was left out: title: Till tags: - shop"],
    });
    expect((await read(prose)).text).toBe(prose);
  });

  test("loses the pictures that are embedded in it, which do not count towards the limit", async () => {
    expect(await read(`See ![the form](data:image/png;base64,${"A".repeat(5_000_000)}).`)).toMatchObject({
      text: "See ![the form](image-not-read).",
      warnings: [expect.stringContaining("1 image was not read")],
    });
  });
});

describe("a Word file", () => {
  test("keeps the numbers of its headings and the rows of its tables, and says that an image was not read", async () => {
    const { text, warnings } = await read(
      aDocx([
        styled("Titel", "Till"),
        ...[heading(1, "Sales"), heading(2, "Cash"), heading(1, "Refunds"), heading(1, "Limits")],
        ...[heading(2, "Daily"), heading(2, "Per sale")],
        table(["Method", "Limit"], ["Cash | coins", "€500"]),
        paragraph("Refuse the sale, as in 3.2."),
        SCREENSHOT,
        styled("Anhang", "Annex"),
      ]),
    );

    expect(text.trimEnd().split("\n\n")).toEqual([
      ...["# Till", "## 1 Sales", "### 1.1 Cash", "## 2 Refunds", "## 3 Limits", "### 3.1 Daily", "### 3.2 Per sale"],
      "| Method | Limit |\n| --- | --- |\n| Cash \\| coins | €500 |",
      ...["Refuse the sale, as in 3.2.", "[image not read]", "## Annex"],
    ]);
    expect(warnings).toEqual([expect.stringMatching(/^1 image was not read/)]);
  });

  test("has the words of its headers and footers quoted in a warning, but not a page number or a logo", async () => {
    const withFooter = (footer) => read(aDocx([paragraph("Words")], { footer }));

    expect(await withFooter(paragraph("All prices are in euros.") + SCREENSHOT)).toMatchObject({
      text: "Words\n",
      warnings: ["The headers and footers were left out: All prices are in euros."],
    });
    expect((await withFooter(paragraph("3") + SCREENSHOT)).warnings).toEqual([]);
  });

  test("counts its lists as Word does", async () => {
    const { steps, stepsAgain, bullets } = LISTS;
    const items = [
      [steps, 0],
      [steps, 1],
      [steps, 1],
      [steps, 2],
      [steps, 0],
      [steps, 1],
      [stepsAgain, 0],
      [stepsAgain, 0],
      [bullets, 0],
    ];
    const { text } = await read(aDocx(items.map(([list, depth]) => item(list, depth, "x"))));

    expect(text.trimEnd().split("\n\n")).toEqual([
      "1. x",
      "    - (a) x",
      "    - (b) x",
      "        - i. x",
      "2. x",
      "    - (a) x",
      "1. x",
      "2. x",
      "- x",
    ]);
  });

  test("reads as it stands after its tracked changes, with its links, text boxes and footnotes", async () => {
    const body = [
      heading(1, "Tax"),
      paragraph(
        `${run("The rate is ")}<w:del>${run("19")}</w:del><w:ins>${run("21")}</w:ins><w:r><w:footnoteReference w:id="1"/></w:r>`,
      ),
      paragraph(
        `<w:hyperlink r:id="link">${run("Rates &amp; dates")}</w:hyperlink><w:r><w:txbxContent>${paragraph("In a box")}</w:txbxContent></w:r>`,
      ),
      `<w:sdt><w:sdtContent>${paragraph("# of items")}</w:sdtContent></w:sdt>`,
      paragraph("<w:r><w:rPr><w:vanish/></w:rPr><w:t>Unseen</w:t></w:r>"),
    ];
    const { text, warnings } = await read(
      aDocx(body, { footnotes: `<w:footnote w:id="1">${paragraph("Per cent.")}</w:footnote>` }),
    );

    expect(text.trimEnd().split("\n\n")).toEqual([
      "# 1 Tax",
      "The rate is 21[footnote 1]",
      "Rates & dates (https://example.com/rates)",
      "In a box",
      "\\# of items",
      "[footnote 1] Per cent.",
    ]);
    expect(warnings).toEqual(["Hidden text was left out."]);
  });
});

describe("a PDF", () => {
  const LINE = "A total is kept in cents and is never rounded twice.";
  const page = (title) => latin(title, 700, 15) + latin(LINE, 670) + latin(LINE, 656) + latin(LINE, 620);

  test("is read whole when its Japanese uses a predefined character map", async () => {
    expect(await read(JAPANESE_PDF)).toMatchObject({
      text: `# Till specification\n\n${JAPANESE.join("\n")}\n`,
      warnings: [],
    });
  });

  test("has headings where its type is larger, and paragraphs where its lines are apart", async () => {
    const body = `${LINE}\n${LINE}\n\n${LINE}\n`;

    expect((await read(aPdf([latin("Till", 740, 24) + page("Sales"), page("Refunds")]))).text).toBe(
      `# Till\n\n## Sales\n\n${body}\n## Refunds\n\n${body}`,
    );
  });

  test("names the pages that are scans, or whose font could not be read", async () => {
    const pages = [page("A"), SCAN + latin("2", 40), page("C"), page("D") + japanese(JAPANESE[0], 500, "Broken")];

    expect((await read(aPdf(pages))).warnings).toEqual([expect.stringContaining("on pages 2 and 4.")]);
  });
});

test.each([
  ["an empty file", "", "holds no text"],
  ["a binary", Buffer.from(Array.from({ length: 2048 }, (_, index) => (index * 37) % 256)), "binary data"],
  ["text with a NUL in it", "Add up the sales of each day.\0\nPrint them at night.\n", "NUL bytes"],
  ["a file of zeros", Buffer.alloc(512), "binary data"],
  ["a scan", aPdf([SCAN, SCAN]), "probably a scan"],
  ["a PDF with a password", LOCKED_PDF, "needs a password"],
  ["half a PDF", JAPANESE_PDF.subarray(0, 200), "cut short"],
  ["half a Word file", aDocx([paragraph("Words")]).subarray(0, 700), "cut short"],
  [
    "a Word file whose XML stops early",
    zipSync({ "word/document.xml": Buffer.from("<w:document><w:body><w:p>") }),
    "cut short",
  ],
  ["a Word file with only a picture", aDocx([SCREENSHOT]), "holds no text. 1 image was not read"],
  ["some other archive", zipSync({ "notes.txt": Buffer.from("Words") }), "not a Word document"],
  ["an old Word file", Buffer.from("d0cf11e0a1b11ae1", "hex"), "Save it as .docx"],
  ["Rich Text", "{\\rtf1 Words}", "Rich Text"],
])("%s is refused with the cause", async (_, bytes, cause) => {
  await expect(read(bytes)).rejects.toMatchObject({ code: "invalid", message: expect.stringContaining(cause) });
});
