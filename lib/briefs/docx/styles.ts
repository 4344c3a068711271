import { byAttribute, child, childrenNamed, type Element, valueAt } from "./xml";

export interface Look {
  /** 0 for the document's title, 1 to 9 for a heading. */
  heading: number | null;
  /** The list that numbers the paragraph. `level` is missing where the list names the style instead. */
  list: { id: string; level: string | undefined; styleIds: string[] } | null;
}

/** Styles may be based on each other in a circle. */
const MAX_ANCESTORS = 20;
const BODY_TEXT_LEVEL = 9;

/** A style's id is in the author's language, but the names of built-in ones are always English. */
function headingLevel(holder: Element): number | null | undefined {
  const name = valueAt(holder, "name") ?? "";
  if (/^title$/i.test(name)) return 0;
  const named = /^heading ?([1-9])$/i.exec(name)?.[1];
  if (named) return Number(named);
  const outline = valueAt(holder, "pPr", "outlineLvl");
  if (outline === undefined) return undefined;
  return /^\d$/.test(outline) && Number(outline) < BODY_TEXT_LEVEL ? Number(outline) + 1 : null;
}

/** A paragraph's own properties outrank its style's, and those outrank the styles that it is based on. */
export function lookReader(stylesPart: Element | undefined): (paragraph: Element) => Look {
  const styles = byAttribute(childrenNamed(stylesPart, "style"), "styleId");
  return (paragraph) => {
    const styleId = valueAt(paragraph, "pPr", "pStyle");
    const holders = [paragraph];
    for (
      let style = styles.get(styleId);
      style && holders.length < MAX_ANCESTORS;
      style = styles.get(valueAt(style, "basedOn"))
    ) {
      holders.push(style);
    }
    const inherited = (name: string) =>
      holders.map((holder) => child(holder, "pPr", "numPr", name)).find(Boolean)?.attributes.val;
    const id = inherited("numId");
    const undefinedStyle = styles.has(styleId) ? undefined : /^Heading([1-9])$/.exec(styleId ?? "")?.[1];
    const heading = holders.map(headingLevel).find((level) => level !== undefined);
    return {
      heading: undefinedStyle ? Number(undefinedStyle) : (heading ?? null),
      list: id
        ? { id, level: inherited("ilvl"), styleIds: holders.flatMap(({ attributes }) => attributes.styleId ?? []) }
        : null,
    };
  };
}
