// PDFs, written object by object. No font is embedded, so a reader must bring the character maps itself.

const japaneseFont = (encoding) =>
  `<< /Type /Font /Subtype /Type0 /BaseFont /HeiseiMin-W3 /Encoding /${encoding} /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /HeiseiMin-W3 /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >> /FontDescriptor << /Type /FontDescriptor /FontName /HeiseiMin-W3 /Flags 6 >> >>] >>`;

const FONTS = `/Latin << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >> /Japanese ${japaneseFont("UniJIS-UCS2-H")} /Broken ${japaneseFont("No-Such-Map")}`;

const drawn = (font, bytes, size, y) => `BT /${font} ${size} Tf 72 ${y} Td <${bytes.toString("hex")}> Tj ET\n`;

export const latin = (text, y, size = 11) => drawn("Latin", Buffer.from(text, "latin1"), size, y);
export const japanese = (text, y, font = "Japanese") => drawn(font, Buffer.from(text, "utf16le").swap16(), 11, y);
/** A picture that fills the page. */
export const SCAN = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n";

export const stream = (content, entries = "") =>
  `<< /Length ${content.length} ${entries} >>\nstream\n${content}\nendstream`;

/** Each page is its drawing commands. `objects` are numbered from 3, for `resources` to refer to. */
export function aPdf(pages: string[], { objects = [], resources = "", filter = "", trailer = "" } = {}) {
  const first = 3 + objects.length;
  const all = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${first + index * 2} 0 R`).join(" ")}] /MediaBox [0 0 612 792] /Resources << /Font << ${FONTS} >> ${resources} >> >>`,
    ...objects,
    ...pages.flatMap((content, index) => [
      `<< /Type /Page /Parent 2 0 R /Contents ${first + index * 2 + 1} 0 R >>`,
      stream(content, filter),
    ]),
  ];
  let file = "%PDF-1.4\n";
  const offsets = all.map((object, index) => {
    const offset = file.length;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, "0")} 00000 n \n`;
  });
  const table = `xref\n0 ${all.length + 1}\n0000000000 65535 f \n${offsets.join("")}`;
  return Buffer.from(
    `${file}${table}trailer << /Size ${all.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`,
    "latin1",
  );
}

export const JAPANESE = ["売上は一日ごとに集計する。", "返品には店長の承認が必要です。"];
export const JAPANESE_PDF = aPdf([
  latin("Till specification", 720, 20) + japanese(JAPANESE[0], 680) + japanese(JAPANESE[1], 666),
]);

/** Its key is not that of the empty password. */
export const LOCKED_PDF = aPdf([latin("Secret", 720)], {
  objects: [`<< /Filter /Standard /V 1 /R 2 /P -4 /O <${"ab".repeat(32)}> /U <${"cd".repeat(32)}> >>`],
  trailer: "/Encrypt 3 0 R /ID [<01> <01>]",
});
