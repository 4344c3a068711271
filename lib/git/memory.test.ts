import { expect, test } from "vitest";
import { aRepository, commitFiles } from "@/test/repositories";
import { changedPaths } from "./diffs";
import { listFiles, readFile } from "./files";
import { Memory } from "./memory";

test("what was read from one repository is not known to another", async () => {
  const [ours, theirs] = await Promise.all([aRepository(), aRepository()]);
  const base = await commitFiles(ours, { "a.txt": "ours" });
  const commit = await commitFiles(ours, { "b.txt": "ours too" }, base);
  expect(await readFile(ours, commit, "a.txt")).toBe("ours");
  expect(await changedPaths(ours, base, commit)).toEqual(["b.txt"]);

  await expect(listFiles(theirs, commit)).rejects.toMatchObject({ name: "GitError" });
  await expect(changedPaths(theirs, base, commit)).rejects.toMatchObject({ name: "GitError" });
});

test("a question is asked once, however many wait for it, and again after a failure or an answer too large to keep", async () => {
  const memory = new Memory(10, (answer) => answer.length);
  const answers = [new Error("No."), "far too long to keep", "short", "never asked for"];
  const recall = () =>
    memory.recall({ path: "a" }, "question", async () => {
      const answer = answers.shift();
      if (answer instanceof Error) throw answer;
      return answer;
    });

  await expect(recall()).rejects.toThrow("No.");
  expect(await Promise.all([recall(), recall()])).toEqual(["far too long to keep", "far too long to keep"]);
  expect([await recall(), await recall()]).toEqual(["short", "short"]);
});
