import { Parser } from "htmlparser2";

/** Names have no prefix, since each program that writes Word files may choose its own. */
export interface Element {
  name: string;
  attributes: Record<string, string>;
  children: Element[];
  text: string;
}

const localName = (name: string) => name.slice(name.indexOf(":") + 1);

/** The root element, or nothing if the XML stops before its end. Entities that it declares itself are not expanded. */
export function parseXml(xml: string): Element | undefined {
  const open: Element[] = [];
  let root: Element | undefined;
  const parser = new Parser(
    {
      onopentag(name, given) {
        const attributes = Object.fromEntries(Object.entries(given).map(([key, value]) => [localName(key), value]));
        const element = { name: localName(name), attributes, children: [], text: "" };
        open.at(-1)?.children.push(element);
        open.push(element);
      },
      ontext(text) {
        const element = open.at(-1);
        if (element) element.text += text;
      },
      onclosetag() {
        const element = open.pop();
        if (open.length === 0) root = element;
      },
    },
    { xmlMode: true },
  );
  parser.write(xml);
  return root;
}

export function child(element: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((parent, name) => parent?.children.find((one) => one.name === name), element);
}

export function childrenNamed(element: Element | undefined, name: string): Element[] {
  return element?.children.filter((one) => one.name === name) ?? [];
}

/** Word keeps nearly every property in the `val` of an element of its own. */
export function valueAt(element: Element | undefined, ...path: string[]): string | undefined {
  return child(element, ...path)?.attributes.val;
}

export function isOn(element: Element | undefined): boolean {
  return element !== undefined && !["0", "false", "off"].includes(element.attributes.val ?? "");
}

export function byAttribute(elements: Element[], attribute: string): Map<string | undefined, Element> {
  return new Map(elements.map((element) => [element.attributes[attribute] ?? "", element]));
}
