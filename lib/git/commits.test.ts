import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { scratchFolder } from "@/test/loopback";
import { aRepository, commitFiles } from "@/test/repositories";
import { branchHead, defaultBranch, moveBranch, setRunBranch } from "./branches";
import { commitTree, isAncestor, mergeCommits, recentCommits } from "./commits";
import { listFiles, readFile, readPath } from "./files";
import { baseForRun, pinObject } from "./pins";
import { repositoryOf } from "./repository";
import { git } from "./run-git";

afterEach(() => vi.unstubAllEnvs());

test("every run of an empty project starts from the same commit, and the project stays empty", async () => {
  const [first, second] = [await aRepository(), await aRepository()];

  const base = await baseForRun(first);

  expect(await baseForRun(second)).toBe(base);
  expect(await listFiles(first, base)).toEqual([]);
  expect(await defaultBranch(first)).toEqual({ name: "main", head: null });
});

test("a branch moves only from the head that was expected", async () => {
  const repository = await aRepository();
  const [one, two] = [await commitFiles(repository, { a: "1" }), await commitFiles(repository, { a: "2" })];

  expect(await moveBranch(repository, "main", one, two)).toBe(false);
  expect(await moveBranch(repository, "main", one, null)).toBe(true);
  expect(await moveBranch(repository, "main", two, null)).toBe(false);
  expect(await moveBranch(repository, "main", two, one)).toBe(true);
  expect(await moveBranch(repository, "main", two, one)).toBe(true);
  expect(await baseForRun(repository)).toBe(two);
});

test("a run's branch follows its head, and no other branch can be set that way", async () => {
  const repository = await aRepository();
  const commit = await commitFiles(repository, { a: "1" });

  await setRunBranch(repository, "proofline/検索", commit);

  expect(await branchHead(repository, "proofline/検索")).toBe(commit);
  expect(await branchHead(repository, "proofline")).toBeNull();
  await expect(setRunBranch(repository, "main", commit)).rejects.toThrow(/not a run's branch/);
});

test("a pinned commit survives garbage collection, and an unpinned one does not", async () => {
  const repository = await aRepository();
  const [pinned, loose] = [await commitFiles(repository, { a: "1" }), await commitFiles(repository, { a: "2" })];
  await pinObject(repository, "run_1", pinned);

  await git(repository, ["gc", "--quiet", "--prune=now"]);

  expect(await readFile(repository, pinned, "a")).toBe("1");
  await expect(readFile(repository, loose, "a")).rejects.toThrow(/ls-tree failed/);
});

test("a merge combines both sides, and names the files in which it left markers", async () => {
  const repository = await aRepository();
  const base = await commitFiles(repository, { "é\n.txt": "base\n" });
  const ours = await commitFiles(repository, { "é\n.txt": "ours\n" }, base);
  const theirs = await commitFiles(repository, { "é\n.txt": "theirs\n" }, base);
  const unrelated = await commitFiles(repository, { other: "x" });

  const conflicted = await mergeCommits(repository, ours, theirs);
  const clean = await mergeCommits(repository, ours, unrelated);
  const merged = await commitTree(repository, { tree: clean.tree, parents: [ours, unrelated], message: "Merge" });

  expect(conflicted.conflicts).toEqual(["é\n.txt"]);
  expect(await readFile(repository, conflicted.tree, "é\n.txt")).toMatch(/^<{7}.*ours.*theirs/s);
  expect(clean.conflicts).toEqual([]);
  expect(await listFiles(repository, merged)).toEqual(["other", "é\n.txt"]);
  expect(await isAncestor(repository, base, merged)).toBe(true);
  expect(await isAncestor(repository, theirs, merged)).toBe(false);
});

test("the operator's own git settings change nothing", async () => {
  const home = scratchFolder();
  writeFileSync(join(home, ".gitconfig"), "not a setting [");
  vi.stubEnv("HOME", home);
  vi.stubEnv("GIT_AUTHOR_NAME", "Operator");
  const repository = await aRepository();

  const commit = await commitFiles(repository, { a: "1" }, null, "--amend\n\nBody");

  expect(await recentCommits(repository, commit, 1)).toMatchObject([{ author: "Proofline", subject: "--amend" }]);
});

test("only regular text files within the limit are read", async () => {
  const repository = await aRepository();
  const commit = await commitFiles(repository, {
    "d/*": "star",
    "d/b": "\0",
    link: { mode: "120000", content: "d/*" },
  });

  expect(await readFile(repository, commit, "d/*")).toBe("star");
  expect(await readFile(repository, commit, "d/*", 3)).toBeNull();
  for (const path of ["d", "d/b", "link", "absent", "../d", "/d/*", "d\0"]) {
    expect(await readFile(repository, commit, path)).toBeNull();
  }
});

test("a path reads as a folder, as a file or as not found", async () => {
  const repository = await aRepository();
  const commit = await commitFiles(repository, { a: "1", "src/b.bin": "\0\0" });

  expect((await readPath(repository, commit, "")).entries).toEqual([
    { name: "src", type: "folder", size: null },
    { name: "a", type: "file", size: 1 },
  ]);
  expect(await readPath(repository, commit, "/src/")).toMatchObject({ path: "src", entries: [{ name: "b.bin" }] });
  expect(await readPath(repository, commit, "src/b.bin")).toEqual({
    type: "file",
    path: "src/b.bin",
    size: 2,
    text: null,
  });
  await expect(readPath(repository, commit, "src/../a")).rejects.toMatchObject({ code: "not_found" });
});

test("text that is not an id never reaches git or the file system", async () => {
  await expect(listFiles(await aRepository(), "--help")).rejects.toThrow(/not the id/);
  expect(() => repositoryOf("..", "project")).toThrow(/cannot name/);
});
