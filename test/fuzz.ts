// Generators for fuzzing the readers of what other programs print.
import fc from "fast-check";

/** `FUZZ_RUNS=20000 FUZZ_SEED=2 npx vitest run fuzz` looks further. */
export const fuzzing = (numRuns: number) => ({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? numRuns),
});

const AWKWARD = [
  ...['"', "'", "\\", "{", "}", '{"', "[", "<", ">", "&", " ", "\n", "\r\n", "\u2028", "\0", "\uFEFF", "\x1b[0m"],
  ...["é", "登", "🚀", "👩‍👩‍👧", "```", "data: ", "__proto__", "constructor"],
];

/** Well formed, and rich in what means something to a parser or takes several bytes. */
export const anyText = fc.string({
  unit: fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ maxLength: 4 })),
  maxLength: 8,
});

/** Stands for JSON nested deeper than any call stack, which no value could be turned into. */
const BOTTOMLESS = "(bottomless)";
const DEPTH = 20_000;

const anyValue = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  anyText,
  fc.constantFrom(undefined, null, -1, 0.5, 1e308, Number.MAX_SAFE_INTEGER, "\ud83d", BOTTOMLESS, { a: BOTTOMLESS }),
);

function pathsIn(value) {
  const parts = value !== null && typeof value === "object" ? Object.entries(value) : [];
  return [[], ...parts.flatMap(([key, part]) => pathsIn(part).map((path) => [key, ...path]))];
}

function replaced(value, [key, ...path], replacement) {
  if (key === undefined) return replacement;
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, {
    [key]: replaced(value[key], path, replacement),
  });
}

/** The value's JSON with any one part, at any depth, missing or replaced by anything. */
export function damagedJson(value) {
  return fc.tuple(fc.constantFrom(...pathsIn(value)), anyValue).map(([path, replacement]) => {
    const json = JSON.stringify(replaced(value, path, replacement)) ?? "";
    return json.replace(`"${BOTTOMLESS}"`, "[".repeat(DEPTH) + "]".repeat(DEPTH));
  });
}

/** The JSON of each record in turn, some of them damaged, repeated, left out, cut short or replaced by noise. */
export function damagedRecords(records) {
  const versionsOf = (record) => {
    const json = JSON.stringify(record);
    const cutShort = fc.nat(json.length).map((length) => json.slice(0, length));
    const version = fc.oneof(
      { weight: 4, arbitrary: fc.constant(json) },
      { weight: 4, arbitrary: damagedJson(record) },
      cutShort,
      anyText,
    );
    return fc.array(version, { maxLength: 2 });
  };
  return fc.tuple(...records.map(versionsOf)).map((versions) => versions.flat());
}

const MOST_PIECES = 2000;

/** A function that cuts text or bytes into pieces, of sizes that repeat in turn. */
export const anyCutting = fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 1, maxLength: 5 }).map((sizes) => {
  const cut = (whole) => {
    const pieces = [];
    const scale = Math.ceil(whole.length / MOST_PIECES);
    for (let start = 0; start < whole.length; start += pieces.at(-1).length) {
      pieces.push(whole.slice(start, start + scale * sizes[pieces.length % sizes.length]));
    }
    return pieces;
  };
  return Object.assign(cut, { toString: () => `pieces of ${sizes}` });
});

/**
 * One start and then a megabyte of one fragment, as from a model or a program that is stuck in a loop. A reader whose
 * work grows with the square of its input never gets to the end of it.
 */
export function runaway(starts: string[], fragments: string[]) {
  return starts.flatMap((start) => fragments.map((fragment) => `${start}${fragment.repeat(1e6 / fragment.length)}x`));
}
