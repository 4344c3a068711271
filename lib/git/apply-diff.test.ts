import { expect, test } from "vitest";
import { aRepository, commitFiles } from "@/test/repositories";
import { applyDiff } from "./apply-diff";
import { treeOf } from "./commits";

const LINES = "one\ntwo\nthree\nfour\nfive\n";

async function sides(base, ours, theirs) {
  const repository = await aRepository();
  const from = await commitFiles(repository, base);
  // With no parent in common, as a snapshot and a role's diff may be.
  const treeWith = async (files) => treeOf(repository, await commitFiles(repository, { ...base, ...files }));
  const [tree, to] = [await treeWith(ours), await commitFiles(repository, theirs, from)];
  return { tree, treeWith, applied: await applyDiff(repository, tree, { from, to }) };
}

test("a diff applies to a file whose other lines have changed since", async () => {
  const { applied, treeWith } = await sides({ a: LINES }, { a: `zero\n${LINES}` }, { a: `${LINES}six\n` });

  expect(applied).toEqual({ tree: await treeWith({ a: `zero\n${LINES}six\n` }), conflicts: [] });
});

test("a diff with a conflict changes nothing at all, and the files are named as people know them", async () => {
  const ours = { "café.txt": "ours\n", docs: "a file\n" };
  const { applied, tree } = await sides({ "café.txt": LINES }, ours, {
    "café.txt": "theirs\n",
    "docs/a": "",
    clean: "",
  });

  expect(applied).toEqual({ tree, conflicts: ["café.txt", "docs"] });
});
