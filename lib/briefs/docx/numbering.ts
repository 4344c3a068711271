import { numeral } from "./numerals";
import type { Look } from "./styles";
import { byAttribute, child, childrenNamed, type Element, isOn, valueAt } from "./xml";

interface Label {
  depth: number;
  /** Empty for a bullet. */
  text: string;
}

const DEPTHS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

const atDepth = (parent: Element | undefined, name: string, depth: number) =>
  childrenNamed(parent, name).find(({ attributes }) => attributes.ilvl === String(depth));

/**
 * A Word file does not hold the "3.2" before a heading, only the rule for counting to it. The function that this
 * returns counts, so it must be called once for each numbered paragraph, in order.
 */
export function labeller(numberingPart: Element | undefined): (list: NonNullable<Look["list"]>) => Label | null {
  const instances = byAttribute(childrenNamed(numberingPart, "num"), "numId");
  const all = childrenNamed(numberingPart, "abstractNum");
  const definitions = byAttribute(all, "abstractNumId");
  // Lists that share a definition count on from each other, unless one names a new start.
  const counters = new Map<Element, (number | undefined)[]>();
  const restarted = new Set<Element>();

  function definitionOf(instance: Element | undefined): Element | undefined {
    const definition = definitions.get(valueAt(instance, "abstractNumId"));
    const style = valueAt(definition, "numStyleLink");
    return style ? all.find((other) => valueAt(other, "styleLink") === style) : definition;
  }

  return ({ id, level, styleIds }) => {
    const instance = instances.get(id);
    const definition = definitionOf(instance);
    if (!definition) return null;
    const overrides = DEPTHS.map((depth) => atDepth(instance, "lvlOverride", depth));
    const rules = DEPTHS.map((depth) => child(overrides[depth], "lvl") ?? atDepth(definition, "lvl", depth));
    const ofStyles = styleIds.map((style) => rules.findIndex((rule) => valueAt(rule, "pStyle") === style));
    const depth = Number(level ?? ofStyles.find((at) => at >= 0) ?? 0);
    const rule = rules[depth];
    if (!rule) return null;

    const startOf = (at: number) => Number(valueAt(overrides[at], "startOverride") ?? valueAt(rules[at], "start") ?? 1);
    const before = counters.get(definition) ?? [];
    const override = overrides[depth];
    const restarts = override && child(override, "startOverride") && !restarted.has(override);
    if (override) restarted.add(override);
    const counts = DEPTHS.map((at) => {
      const count = before[at];
      if (at < depth) return count ?? startOf(at);
      if (at === depth) return restarts || count === undefined ? startOf(at) : count + 1;
      return valueAt(rules[at], "lvlRestart") === "0" ? count : undefined;
    });
    counters.set(definition, counts);

    if (valueAt(rule, "numFmt") === "bullet") return { depth, text: "" };
    const formatOf = (at: number) => (isOn(child(rule, "isLgl")) ? "decimal" : valueAt(rules[at], "numFmt"));
    const text = (valueAt(rule, "lvlText") ?? "").replace(/%([1-9])/g, (_, place: string) => {
      const at = Number(place) - 1;
      return numeral(counts[at] ?? startOf(at), formatOf(at));
    });
    return text.trim() === "" ? null : { depth, text: text.trim() };
  };
}
