import { child, type Element, isOn } from "./xml";

/** What the text around it needs, and what was found in it besides words. */
export interface Surroundings {
  links: Map<string | undefined, Element>;
  unread: { images: number; objects: number; hidden: number };
  textBoxes: Element[];
}

/** Properties, what was deleted under tracked changes, and the second copy that is kept for older programs. */
export const NOT_CONTENT = new Set(["pPr", "rPr", "del", "moveFrom", "Fallback", "rt"]);

export const IMAGE_MARK = "[image not read]";

const CHARACTERS = new Map([
  ["tab", "\t"],
  ["br", "\n"],
  ["cr", "\n"],
  ["noBreakHyphen", "-"],
]);

export function inlineText(element: Element, around: Surroundings): string {
  const { name, attributes, children } = element;
  if (NOT_CONTENT.has(name)) return "";
  const inner = () => children.map((one) => inlineText(one, around)).join("");
  switch (name) {
    case "t":
      return element.text;
    case "r":
      if (!isOn(child(element, "rPr", "vanish")) || !child(element, "t")) return inner();
      around.unread.hidden++;
      return "";
    case "hyperlink": {
      const [words, address] = [inner(), around.links.get(attributes.id)?.attributes.Target];
      return address && address !== words ? `${words} (${address})` : words;
    }
    case "footnoteReference":
    case "endnoteReference":
      return `[${name.replace("Reference", "")} ${attributes.id}]`;
    case "blip":
    case "imagedata":
      around.unread.images++;
      return IMAGE_MARK;
    case "chart":
    case "relIds":
    case "object":
    case "sym":
      around.unread.objects++;
      return "[not read]";
    case "txbxContent":
      around.textBoxes.push(element);
      return "";
    default:
      return CHARACTERS.get(name) ?? inner();
  }
}
