import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { cacheOf } from "@/lib/environments/cache-folder";
import { pinObject } from "@/lib/git/pins";
import { aRepository, commitFiles } from "@/test/repositories";
import { mustRun, sessionOn, shell } from "@/test/sessions";

const packOf = ({ paths }) => statSync(join(paths.root, "history/pack/history.pack")).ino;

test("sessions share their base's history, cannot change it, and see nothing of each other's work", async () => {
  const repository = await aRepository();
  const base = await commitFiles(repository, { "a.txt": "two\n" }, await commitFiles(repository, { "a.txt": "one\n" }));
  const [ours, theirs] = await Promise.all(
    ["ours", "theirs"].map((name) => commitFiles(repository, { [name]: name }, base)),
  );
  await pinObject(repository, "run_other", theirs);
  const history = { commit: base, cache: cacheOf("org_test", randomUUID()) };
  const open = async (commit) => (await sessionOn(repository, commit, { history })).session;

  await open(theirs);
  const [session, onBase] = await Promise.all([open(ours), open(base)]);

  expect(packOf(session)).toBe(packOf(onBase));
  expect((await shell(session, `git cat-file -e ${theirs}`)).exitCode).not.toBe(0);
  expect((await shell(onBase, `git cat-file -e ${ours}`)).exitCode).not.toBe(0);
  expect((await shell(session, "chmod u+w /run/history/pack/history.pack")).stderr).toContain("Read-only");

  for (const name of readdirSync(history.cache.folder)) rmSync(join(history.cache.folder, name));
  expect(await mustRun(session, "git fsck --no-progress; git show HEAD~2:a.txt; echo new > new")).toBe("one\n");
  expect((await session.captureWorkspace({ parent: ours, message: "Work" })).files).toEqual(["new"]);
  expect(await mustRun(await open(base), "cat a.txt")).toBe("two\n");
});

test("sessions that open together have their history packed once", async () => {
  const repository = await aRepository();
  const base = await commitFiles(repository, { "a.txt": "one\n" });
  const history = { commit: base, cache: cacheOf("org_test", randomUUID()) };

  const opened = await Promise.all([1, 2, 3].map(() => sessionOn(repository, base, { history })));

  // The first keeps the pack that it made, and the others link to the cache's copy of it.
  expect(new Set(opened.map(({ session }) => packOf(session))).size).toBe(2);
});
