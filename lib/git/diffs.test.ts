import { expect, test } from "vitest";
import { aRepository, commitFiles } from "@/test/repositories";
import { changedFiles, changedPaths, diffText } from "./diffs";

async function aChange(before, after) {
  const repository = await aRepository();
  const from = await commitFiles(repository, before);
  return [repository, from, await commitFiles(repository, after, from)];
}

const lines = (count) => Array.from({ length: count }, (_, index) => `line ${index}\n`).join("");

test("each changed file gets its own status, counts and hunks", async () => {
  const change = await aChange(
    { became: "file\n", gone: "bye\n", old: lines(20), text: "one\n" },
    {
      ':a "b"\n': "diff --git a/x b/x\n",
      became: { mode: "120000", content: "text" },
      gone: null,
      image: "\0",
      moved: lines(20),
      old: null,
      text: "two\n",
    },
  );

  expect(await changedFiles(...change)).toMatchObject([
    { path: ':a "b"\n', status: "added", additions: 1, patch: "@@ -0,0 +1 @@\n+diff --git a/x b/x\n" },
    { path: "became", status: "modified", patch: expect.stringMatching(/-file\n@@.*\+text/s) },
    { path: "gone", status: "deleted", deletions: 1 },
    { path: "image", binary: true, patch: null },
    { path: "moved", oldPath: "old", status: "renamed", patch: "" },
    { path: "text", oldPath: null, additions: 1, deletions: 1, patch: "@@ -1 +1 @@\n-one\n+two\n" },
  ]);
  expect(await changedPaths(...change)).toEqual(expect.arrayContaining(["moved", "old"]));
});

test("a huge file is counted but not shown, and does not crowd out the others", async () => {
  const change = await aChange({}, { huge: lines(200_000), small: "kept\n" });

  expect(await changedFiles(...change)).toMatchObject([
    { additions: 200_000, binary: false, patch: null },
    { patch: expect.stringContaining("+kept") },
  ]);
  expect(await diffText(...change, 10_000)).toContain('1 file: "huge"');
});

test("files past the limit on the whole diff are listed without a patch", async () => {
  const files = Object.fromEntries([..."abcdefghij"].map((name) => [name, `${name.repeat(1_000_000)}\n`]));
  const change = await aChange({}, { ...files, z: "last\n" });

  expect((await changedFiles(...change)).at(-1)).toMatchObject({ path: "z", additions: 1, patch: null });
});

test("a diff for a prompt cuts its longest files first, and says so", async () => {
  const change = await aChange({}, { "a-long": lines(2000), "b-short": "kept\n" });

  const cut = await diffText(...change, 1000);

  expect(cut).toContain("+kept\n");
  expect(cut).toContain('1 file: "a-long"');
  expect(cut.indexOf("\n[This diff")).toBeLessThanOrEqual(1000);
  expect(await diffText(...change, 100_000)).not.toContain("[This diff");
});

test("no change is an empty diff", async () => {
  const change = await aChange({ a: "1" }, {});

  expect(await changedFiles(...change)).toEqual([]);
  expect(await diffText(...change, 100)).toBe("");
});
