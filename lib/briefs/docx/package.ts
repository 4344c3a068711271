import { posix } from "node:path";
import { unzipSync } from "fflate";
import { MEGABYTE } from "@/lib/contracts/briefs";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { byAttribute, type Element, parseXml } from "./xml";

/** Word writes some twenty bytes of XML for each of text. */
const MAX_PART_MEGABYTES = 48;

/** Enough to show people what kind of text is in them. */
const MAX_MARGINS = 12;

const damaged = () => new AppError("invalid", "This Word file is damaged or was cut short. Save it again.");

/** Only the one part is inflated, and into no more room than it declares. */
function inflate(zip: Buffer, path: string): Uint8Array | undefined {
  try {
    return unzipSync(zip, {
      filter({ name, originalSize }) {
        if (name !== path || originalSize <= MAX_PART_MEGABYTES * MEGABYTE) return name === path;
        throw new AppError(
          "too_large",
          `Unpacked, this Word file's text is more than ${MAX_PART_MEGABYTES} MB of XML.`,
        );
      },
    })[path];
  } catch (error) {
    throw isAppError(error) ? error : damaged();
  }
}

function readPart(zip: Buffer, path: string): Element | undefined {
  const bytes = inflate(zip, path);
  if (!bytes) return undefined;
  const root = parseXml(new TextDecoder().decode(bytes));
  if (!root) throw damaged();
  return root;
}

export interface WordPackage {
  document: Element;
  /** The document's relationships, by id. */
  links: Map<string | undefined, Element>;
  part: (kind: "styles" | "numbering" | "footnotes" | "endnotes" | "comments") => Element | undefined;
  /** Its headers and footers. */
  margins: () => Element[];
}

function pathOf(relationships: Element | undefined, kind: string, folder: string): string | undefined {
  const target = relationships?.children.find(({ attributes }) => attributes.Type?.endsWith(`/${kind}`))?.attributes
    .Target;
  return target && posix.resolve("/", folder, target).slice(1);
}

export function openPackage(zip: Buffer): WordPackage {
  const path = pathOf(readPart(zip, "_rels/.rels"), "officeDocument", "") ?? "word/document.xml";
  const document = readPart(zip, path);
  if (document?.name !== "document") {
    throw new AppError("invalid", "This is an archive or another kind of Office file, not a Word document (.docx).");
  }
  const { dir, base } = posix.parse(path);
  const relationships = readPart(zip, posix.join(dir, "_rels", `${base}.rels`));
  return {
    document,
    links: byAttribute(relationships?.children ?? [], "Id"),
    part: (kind) => readPart(zip, pathOf(relationships, kind, dir) ?? posix.join(dir, `${kind}.xml`)),
    margins: () =>
      (relationships?.children ?? [])
        .filter(({ attributes }) => /\/(?:header|footer)$/.test(attributes.Type ?? ""))
        .slice(0, MAX_MARGINS)
        .flatMap(({ attributes }) => readPart(zip, posix.resolve("/", dir, attributes.Target ?? "").slice(1)) ?? []),
  };
}
