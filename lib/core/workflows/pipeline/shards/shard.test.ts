import fc from "fast-check";
import { expect, test } from "vitest";
import { isUnder, pathsNamedIn, pathsOutside } from "./paths";
import { shardsOf } from "./shard";

const SEED = { seed: 20308, numRuns: 300 };
const instances = fc.integer({ min: 1, max: 8 });
const named = (description, expectedFiles = []) => pathsNamedIn({ description, expectedFiles });

const bodies = fc.array(
  fc.oneof(fc.lorem({ maxCount: 200 }), fc.constantFrom("```\n## no heading\n```", "### Deeper\n\n日本語 🎉", "")),
  { maxLength: 4 },
);
const sections = fc.array(
  fc
    .tuple(fc.constantFrom("Same", "Same", "概要", "🎉"), bodies)
    .map(([title, body]) => `## ${title}\n\n${body.join("\n\n")}\n\n`),
  { minLength: 2, maxLength: 30 },
);
const paths = fc.array(
  fc
    .tuple(
      fc.array(fc.constantFrom("a", "a-b", "ab", "é"), { minLength: 1, maxLength: 3 }),
      fc.constantFrom("", "/", ".ts"),
    )
    .map(([parts, ending]) => parts.join("/") + ending),
  { minLength: 1, maxLength: 30 },
);

test("sharding by headings gives every section whole to exactly one instance, in shards of like size", () => {
  const property = fc.property(
    fc.constantFrom("", "# Title\n\nWhy.\n\n"),
    sections,
    instances,
    (preamble, texts, count) => {
      const description = preamble + texts.join("");
      const shards = shardsOf({ description, expectedFiles: [] }, { shard: "headings", instances: count });
      const spans = shards.flatMap((shard) => shard.sections).toSorted((a, b) => a.start - b.start);
      const sizes = shards.map((shard) => shard.sections.reduce((sum, { start, end }) => sum + end - start, 0));

      expect(spans.map(({ start, end }) => description.slice(start, end))).toEqual(texts);
      expect(shards).toHaveLength(Math.min(count, texts.length));
      expect(Math.min(...sizes)).toBeGreaterThan(0);
      expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(
        Math.max(...texts.map(({ length }) => length)),
      );
    },
  );
  fc.assert(property, SEED);
});

test("sharding by files gives every path to exactly one instance, and no file two owners", () => {
  const property = fc.property(paths, instances, (expectedFiles, count) => {
    const shards = shardsOf({ description: "", expectedFiles }, { shard: "files", instances: count });

    expect(shards.flatMap((shard) => shard.paths).sort()).toEqual([...new Set(expectedFiles)].sort());
    expect(shards.length).toBeLessThanOrEqual(count);
    expect(shards.every((shard) => shard.paths.length > 0)).toBe(true);
    for (const path of expectedFiles)
      expect(shards.filter((shard) => shard.paths.some((allowed) => isUnder(path, allowed)))).toHaveLength(1);
  });
  fc.assert(property, SEED);
});

test("a task with nothing to divide goes whole to one instance, and without sharding to each", () => {
  const task = { description: "Make it faster.", expectedFiles: [] };
  const whole = { sections: [], paths: [] };

  expect(shardsOf(task, { shard: "headings", instances: 3 })).toEqual([whole]);
  expect(shardsOf(task, { shard: "files", instances: 3 })).toEqual([whole]);
  expect(shardsOf(task, { shard: "none", instances: 2 })).toEqual([whole, whole]);
});

test("a narrowed task is sharded by the sections that are still wanted", () => {
  const task = { description: "## A\n\n## B\n\n## C\n", narrowedTo: "## A\n\n## C\n", expectedFiles: [] };

  const shards = shardsOf(task, { shard: "headings", instances: 3 });

  expect(shards.map(({ sections }) => sections.map(({ title }) => title))).toEqual([["A"], ["C"]]);
});

test("a file's bare name stays with its full path, unless the plan expects a file of that name too", () => {
  const shared = (expectedFiles) =>
    shardsOf({ description: "Tidy a.ts.", expectedFiles }, { shard: "files", instances: 3 }).map(({ paths }) => paths);

  expect(shared(["src/a.ts", "src/b.ts"])).toEqual([["a.ts", "src/a.ts"], ["src/b.ts"]]);
  expect(shared(["a.ts", "src/a.ts"])).toEqual([["a.ts"], ["src/a.ts"]]);
});

test.each([
  ["Change the Dockerfile, `.npmrc` and .gitignore.", [".gitignore", ".npmrc", "Dockerfile"]],
  [
    '```js\n// src/a.js\nimport "next/link";\nsum/count\n```\nwith `node:fs/promises` in `lib/b`',
    ["lib/b", "src/a.js"],
  ],
  ["Edit src/a.ts, then (see lib/b.py:12) **README.md**.", ["README.md", "lib/b.py", "src/a.ts"]],
  ["All of src/a/ and `src/b`, and ./docs/*.md or test/**.", ["docs/", "src/a/", "src/b", "test/"]],
  ["In app/(shop)/[id]/page.tsx and [the guide](docs/café.md).", ["app/(shop)/[id]/page.tsx", "docs/café.md"]],
  ["Run `node test/a.js` for `.github/ci.yml`.", [".github/ci.yml", "test/a.js"]],
  ["Read and/or write 1/2.5 of `user.name` in Node.js, e.g. with `@scope/name` or any .ts file.", []],
  ["See https://example.com/a.html, example.com/b.html, `/api/users`, `text/csv` and ../other/c.ts.", []],
])("the paths in %j are %j", (description, expected) => {
  expect(named(description)).toEqual(expected);
});

test("an allowed folder covers what is in it, however an accent is encoded, and nothing beside it", () => {
  const allowed = named("", ["./src/a", "docs/cafe\u0301.md"]);
  const changed = ["src/a/café.ts", "docs/café.md", "docs/cafe\u0301.md", "src/ab.ts", "src/b/x.ts"];

  expect(pathsOutside(allowed, changed)).toEqual(["src/ab.ts", "src/b/x.ts"]);
});
