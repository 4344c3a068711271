import type { BriefFile } from "@/lib/contracts/briefs";
import { oneLine } from "@/lib/core/text";
import { type Block, imagesNotRead, notRead, toMarkdown } from "../document";
import { IMAGE_MARK, inlineText, NOT_CONTENT, type Surroundings } from "./inline";
import { labeller } from "./numbering";
import { openPackage, type WordPackage } from "./package";
import { lookReader } from "./styles";
import { child, childrenNamed, type Element, valueAt } from "./xml";

interface Reading extends Surroundings {
  lookOf: ReturnType<typeof lookReader>;
  labelOf: ReturnType<typeof labeller>;
}

/** Word's own limit. */
const MAX_COLUMNS = 63;

/** The outermost elements with these names, through whatever wraps them, such as a content control. */
function within(parent: Element, ...names: string[]): Element[] {
  return parent.children.flatMap((one) => {
    if (names.includes(one.name)) return one;
    return NOT_CONTENT.has(one.name) ? [] : within(one, ...names);
  });
}

function paragraphOf(paragraph: Element, reading: Reading): Block[] {
  const words = inlineText(paragraph, reading).trim();
  const { heading, list } = reading.lookOf(paragraph);
  const isDeleted = child(paragraph, "pPr", "rPr", "del") ?? child(paragraph, "pPr", "rPr", "moveFrom");
  const label = list && !isDeleted ? reading.labelOf(list) : null;
  if (words === "") return [];
  const text = label?.text ? `${label.text} ${words}` : words;
  if (heading !== null) return [{ type: "heading", level: heading, text }];
  if (!label) return [{ type: "paragraph", text }];
  const isMarkdownsOwn = /^\d{1,9}[.)]$/.test(label.text);
  return [
    {
      type: "item",
      depth: label.depth,
      ...(isMarkdownsOwn ? { marker: label.text, text: words } : { marker: "-", text }),
    },
  ];
}

function plainText(blocks: Block[]): string {
  const texts = blocks.map((block) => {
    if (block.type === "table") return block.rows.map((row) => row.join(", ")).join("; ");
    return block.type === "item" ? `${block.marker} ${block.text}` : block.text;
  });
  return texts.join(" ");
}

function tableOf(table: Element, reading: Reading): Block[] {
  const blanks = (count: number) => Array<string>(Math.min(Math.max(Math.floor(count) || 0, 0), MAX_COLUMNS)).fill("");
  const rows = within(table, "tr")
    .filter((row) => !child(row, "trPr", "del"))
    .map((row) => [
      ...blanks(Number(valueAt(row, "trPr", "gridBefore"))),
      ...within(row, "tc").flatMap((cell) => [
        plainText(blocksOf(cell, reading)),
        ...blanks(Number(valueAt(cell, "tcPr", "gridSpan")) - 1),
      ]),
    ]);
  return rows.length > 0 ? [{ type: "table", rows }] : [];
}

function blocksOf(parent: Element, reading: Reading): Block[] {
  return within(parent, "p", "tbl", "altChunk").flatMap((element) => {
    if (element.name === "tbl") return tableOf(element, reading);
    if (element.name === "altChunk") reading.unread.objects++;
    return [...paragraphOf(element, reading), ...reading.textBoxes.splice(0).flatMap((box) => blocksOf(box, reading))];
  });
}

function notesOf(word: WordPackage, kind: "footnote" | "endnote", reading: Reading): Block[] {
  // A note with a type is only the line above the others.
  const notes = childrenNamed(word.part(`${kind}s`), kind).filter(
    ({ attributes }) => (attributes.type ?? "normal") === "normal",
  );
  return notes.map((note) => ({
    type: "paragraph",
    text: `[${kind} ${note.attributes.id}] ${plainText(blocksOf(note, reading))}`,
  }));
}

/** Mostly a title and a page number, so they are quoted and not read in. A logo there is no lost picture. */
function aboutMargins(word: WordPackage, reading: Reading): string | false {
  const aside = { ...reading, unread: { ...reading.unread } };
  const texts = word.margins().map((margin) => plainText(blocksOf(margin, aside)).replaceAll(IMAGE_MARK, "").trim());
  const words = [...new Set(texts)].filter((text) => /\p{L}/u.test(text));
  return words.length > 0 && `The headers and footers were left out: ${oneLine(words.join(" / "), 300)}`;
}

/** Markdown has no level for a title, so under one every heading moves down. */
function belowTitle(blocks: Block[]): Block[] {
  if (!blocks.some((block) => block.type === "heading" && block.level === 0)) return blocks;
  return blocks.map((block) => (block.type === "heading" ? { ...block, level: block.level + 1 } : block));
}

export function readDocx(bytes: Buffer): BriefFile {
  const word = openPackage(bytes);
  const unread = { images: 0, objects: 0, hidden: 0 };
  const reading: Reading = {
    links: word.links,
    unread,
    textBoxes: [],
    lookOf: lookReader(word.part("styles")),
    labelOf: labeller(word.part("numbering")),
  };
  const body = blocksOf(word.document, reading);
  const blocks = [...belowTitle(body), ...notesOf(word, "footnote", reading), ...notesOf(word, "endnote", reading)];
  const text = toMarkdown(blocks);
  const warnings = [
    imagesNotRead(unread.images),
    notRead(unread.objects, "embedded object"),
    notRead(childrenNamed(word.part("comments"), "comment").length, "comment"),
    unread.hidden > 0 && "Hidden text was left out.",
    aboutMargins(word, reading),
  ];
  return {
    format: "docx",
    encoding: null,
    text: text.replaceAll(IMAGE_MARK, "").trim() === "" ? "" : text,
    warnings: warnings.filter((warning) => warning !== false),
  };
}
