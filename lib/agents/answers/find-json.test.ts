import fc from "fast-check";
import { expect, test } from "vitest";
import { findJson } from "./find-json";

const FIELDS = ["score", "summary"];
const REAL = { score: 2, summary: 'A brace } and a "quote", then\n```\na fence.' };
const real = JSON.stringify(REAL);
const example = '{"score": 5, "summary": "An example."}';

test.each([
  ["alone", real],
  ["in a fence among prose", `Here it is {as asked}:\n\n\`\`\`json\n${JSON.stringify(REAL, null, 2)}\n\`\`\`\nDone.`],
  ["after stray braces and quotes", `An open { brace, a " quote and a closed } one } ${real}`],
  ["after an example", `The format is ${example}, so:\n${real}`],
  ["before an object about something else", `${real}\nI also set {"type": "module"}.`],
  ["after a fenced fragment", `\`\`\`json\n{"scripts": {\n\`\`\`\n${real}`],
])("the answer is found %s", (_where, text) => {
  expect(findJson(text, FIELDS)).toEqual({ value: REAL });
});

test.each([
  ["prose", "Approved. Score 5. Ship it.", /no JSON object/],
  ["an example before a cut-off answer", `${example}\n{"score": 1, "summ`, /cut off/],
  ["an example before a malformed answer", `${example}\n{"score": 1,}`, /not valid/],
  ["an object inside a cut-off one", `{"earlier": ${example}, "score": `, /cut off/],
  ["a cut-off answer whose fence was closed", `\`\`\`json\n{"earlier": ${example},\n\`\`\`\nThat is all }`, /cut off/],
])("%s is never taken for the answer", (_what, text, error) => {
  expect(findJson(text, FIELDS)).toEqual({ error: expect.stringMatching(error) });
});

const answers = fc.record({ summary: fc.string({ unit: "binary" }), inner: fc.constant(REAL), more: fc.jsonValue() });
const sources = fc
  .tuple(answers, fc.constantFrom(0, 2))
  .map(([answer, indent]) => JSON.stringify(answer, null, indent));
const prose = fc.string({ unit: fc.constantFrom(..."ab {}[]:,`\\\n") }).map((text) => `${text}.\n`);

test("any answer is found among any prose", () => {
  fc.assert(
    fc.property(prose, sources, prose, (before, source, after) => {
      expect(findJson(before + source + after, FIELDS)).toEqual({ value: JSON.parse(source) });
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("an answer that is cut off anywhere gives nothing, not even the example before it", () => {
  fc.assert(
    fc.property(sources, fc.nat(), (source, cut) => {
      const start = source.slice(0, 1 + (cut % (source.length - 1)));
      expect(findJson(`${example}\n${start}`, FIELDS)).toEqual({ error: expect.stringMatching(/cut off/) });
    }),
    { seed: 1, numRuns: 500 },
  );
});
