import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { copyOf, isSameData } from "./plain-data";

const SEEDED = { seed: 9, numRuns: 500 };
const data = fc.json().map((text) => JSON.parse(text));
/** Small, so that two of them are often equal or nearly so. */
const { tiny } = fc.letrec((tie) => ({
  tiny: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(null, 0, ""),
    fc.array(tie("tiny"), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom("0", "a"), tie("tiny"), { noNullPrototype: true }),
  ),
}));

const partsOf = (value) =>
  value && typeof value === "object" ? [value, ...Object.values(value).flatMap(partsOf)] : [];

test("a copy equals its original, and shares no part with it", () => {
  const examples = [[JSON.parse('{"__proto__": {"a": [1]}}')]];
  fc.assert(
    fc.property(data, (original) => {
      const copy = copyOf(original);
      expect([isDeepStrictEqual(copy, original), isSameData(copy, original)]).toEqual([true, true]);
      expect(partsOf(copy).filter((part) => partsOf(original).includes(part))).toEqual([]);
    }),
    { ...SEEDED, examples },
  );
});

test("two values are the same exactly when Node finds them so", () => {
  fc.assert(
    fc.property(tiny, tiny, (one, other) => isSameData(one, other) === isDeepStrictEqual(one, other)),
    SEEDED,
  );
});
