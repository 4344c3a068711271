import { expect, test } from "vitest";
import { decompositionFrom, groupingFrom, swapped, withNewPart, withoutPart, withSectionIn } from "./part-drafts";

const SECTIONS = [1, 2, 3].map((number) => ({ number }));
const DRAFT = [
  { key: 1, title: "One", needs: [], sections: [1], brief: "First." },
  { key: 2, title: "Two", needs: [1], sections: [2], brief: "Second." },
  { key: 3, title: "Three", needs: [2], sections: [3], brief: "Third." },
];

test("dependencies follow parts that move, and one on a later part is dropped", () => {
  expect(decompositionFrom(swapped(DRAFT, 0, 1)).decomposition.parts).toEqual([
    { title: "Two", depends_on: [], brief: "Second." },
    { title: "One", depends_on: [], brief: "First." },
    { title: "Three", depends_on: [1], brief: "Third." },
  ]);
});

test("a removed part's sections stay in a part, and a section that is taken out of all is context", () => {
  expect(groupingFrom(withSectionIn(withoutPart(DRAFT, 1), 3, null), SECTIONS).grouping).toMatchObject({
    context: [3],
    parts: [{ sections: [1, 2] }, { sections: [], depends_on: [] }],
  });
});

test("a new part needs the last one", () => {
  expect(decompositionFrom(withNewPart(DRAFT)).decomposition.parts.at(-1).depends_on).toEqual([3]);
});
