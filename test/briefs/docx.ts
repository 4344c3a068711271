// Word files, made of the fewest parts that Word itself accepts.
import { strToU8, zipSync } from "fflate";

const NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
const RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

export const run = (text) => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (content, properties = "") =>
  `<w:p><w:pPr>${properties}</w:pPr>${content.startsWith("<") ? content : run(content)}</w:p>`;
export const styled = (style, text) => paragraph(text, `<w:pStyle w:val="${style}"/>`);
/** The styles' ids are those of a German Word. */
export const heading = (level, text) => styled(`berschrift${level}`, text);
export const item = (list, depth, text) =>
  paragraph(text, `<w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="${list}"/></w:numPr>`);
export const table = (...rows) =>
  `<w:tbl>${rows.map((row) => `<w:tr>${row.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join("")}</w:tr>`).join("")}</w:tbl>`;

/** As Word writes one: once for itself, and once more for older programs. */
export const SCREENSHOT = paragraph(
  '<w:r><mc:AlternateContent><mc:Choice><w:drawing><a:blip r:embed="picture"/></w:drawing></mc:Choice><mc:Fallback><w:pict><v:imagedata r:id="picture"/></w:pict></mc:Fallback></mc:AlternateContent></w:r>',
);

export const LISTS = { chapters: 1, steps: 2, stepsAgain: 3, bullets: 4 };

const level = (depth, format, text, style?) =>
  `<w:lvl w:ilvl="${depth}"><w:start w:val="1"/><w:numFmt w:val="${format}"/>${style ? `<w:pStyle w:val="${style}"/>` : ""}<w:lvlText w:val="${text}"/></w:lvl>`;
const definition = (id, ...levels) => `<w:abstractNum w:abstractNumId="${id}">${levels.join("")}</w:abstractNum>`;
const instance = (id, of, more = "") => `<w:num w:numId="${id}"><w:abstractNumId w:val="${of}"/>${more}</w:num>`;

const NUMBERING = [
  definition(0, level(0, "decimal", "%1", "berschrift1"), level(1, "decimal", "%1.%2", "berschrift2")),
  definition(1, level(0, "decimal", "%1."), level(1, "lowerLetter", "(%2)"), level(2, "lowerRoman", "%3.")),
  definition(2, level(0, "bullet", "\uF0B7")),
  instance(LISTS.chapters, 0),
  instance(LISTS.steps, 1),
  instance(LISTS.stepsAgain, 1, '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'),
  instance(LISTS.bullets, 2),
].join("");

const STYLES = `
  <w:style w:styleId="Titel"><w:name w:val="Title"/></w:style>
  <w:style w:styleId="berschrift1"><w:name w:val="heading 1"/><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>
  <w:style w:styleId="berschrift2"><w:name w:val="heading 2"/><w:basedOn w:val="berschrift1"/></w:style>
  <w:style w:styleId="Anhang"><w:name w:val="Annex"/><w:basedOn w:val="berschrift1"/><w:pPr><w:numPr><w:numId w:val="0"/></w:numPr></w:pPr></w:style>`;

const part = (root, content) => strToU8(`<?xml version="1.0"?><w:${root} ${NAMESPACE}>${content}</w:${root}>`);
const relationships = (...links) =>
  strToU8(
    `<Relationships>${links.map(([id, kind, target]) => `<Relationship Id="${id}" Type="${RELATIONSHIP}/${kind}" Target="${target}"/>`).join("")}</Relationships>`,
  );

export function aDocx(body: string[], { footnotes = "", footer = "", picture = new Uint8Array(64) } = {}) {
  return Buffer.from(
    zipSync({
      "_rels/.rels": relationships(["main", "officeDocument", "word/document.xml"]),
      "word/_rels/document.xml.rels": relationships(
        ["picture", "image", "media/image1.png"],
        ["footer", "footer", "footer1.xml"],
        ["link", "hyperlink", "https://example.com/rates"],
      ),
      "word/document.xml": part("document", `<w:body>${body.join("")}</w:body>`),
      "word/styles.xml": part("styles", STYLES),
      "word/numbering.xml": part("numbering", NUMBERING),
      "word/footnotes.xml": part("footnotes", footnotes),
      "word/footer1.xml": part("ftr", footer),
      "word/media/image1.png": [picture, { level: 0 }],
    }),
  );
}
