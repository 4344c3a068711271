import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { branchHead, setRunBranch } from "@/lib/git/branches";
import { removeRepository, repositoryOf } from "@/lib/git/repository";
import { git } from "@/lib/git/run-git";
import { unlessBackingUp } from "@/lib/platform/backup-lock";
import { config } from "@/lib/platform/config";
import { aPerson, aProject } from "@/test/accounts";
import { pushToMain } from "@/test/runs/harness";
import { aFolder, pathWith } from "@/test/setup/launcher";
import { aStoredRun } from "@/test/stored-run";
import { call } from "@/test/web";
import { ensureDatabase, withConnection } from "../database/connection";
import { prepareDatabase } from "../database/prepare";
import { newSecret } from "../launch/secrets";
import { readSettings } from "../launch/settings";
import { findProgram } from "../support/programs";
import { backUp } from "./back-up";
import { copyRepository } from "./copy-repository";
import { restore } from "./restore";

const { TEST_OWNER_DATABASE_URL: OWNER_URL, PROOFLINE_ENCRYPTION_KEY } = process.env;

const source = readSettings({ ...process.env, DATABASE_URL: OWNER_URL });
const newFolder = () => join(aFolder(), "backup");

/** An empty store, and an empty database whose owner is bound by row-level security. */
async function anEmptyPlace() {
  const name = `restored_${newSecret().slice(0, 12)}`;
  const url = new URL(await ensureDatabase(OWNER_URL, name));
  await withConnection(OWNER_URL, (db) =>
    db.query(`CREATE ROLE ${name} LOGIN PASSWORD 'p@ss'; ALTER DATABASE ${name} OWNER TO ${name}`),
  );
  const DATABASE_URL = Object.assign(url, { username: name, password: "p@ss" }).href;
  return readSettings({ DATABASE_URL, PROOFLINE_ENCRYPTION_KEY, PROOFLINE_REPOSITORY_DIR: aFolder() });
}

const projectsIn = ({ databaseUrl }, orgId) =>
  withConnection(databaseUrl, async (db) => {
    await db.query("SELECT set_config('app.org', $1, false)", [orgId]);
    return (await db.query('SELECT name FROM "Project"')).rows.map(({ name }) => name);
  });

test("what changes while a backup is taken leaves it whole, and clean-up stands aside", async ({ onTestFinished }) => {
  const person = await aPerson();
  const [kept, deleted] = [await aProject(person, "Kept"), await aProject(person, "Deleted meanwhile")];
  const repository = repositoryOf(person.orgId, kept.id);
  const commit = await pushToMain(repository, { "a.txt": "before" });
  const gate = aFolder();
  const holdBack = `touch ${gate}/reached; until [ -e ${gate}/open ]; do sleep 0.05; done`;
  vi.stubEnv("PATH", pathWith({ pg_dump: `${holdBack}; exec ${findProgram("pg_dump")} "$@"` }));
  onTestFinished(() => void vi.unstubAllEnvs());
  const [folder, cleanUp] = [newFolder(), vi.fn()];

  const taken = backUp(source, folder);
  await vi.waitUntil(() => existsSync(join(gate, "reached")), 60_000);
  await unlessBackingUp(cleanUp);
  await aProject(person, "Made meanwhile");
  await call(person, "DELETE", `/projects/${deleted.id}`, { name: "Deleted meanwhile" });
  await pushToMain(repository, { "a.txt": "after" });
  writeFileSync(join(gate, "open"), "");
  await taken;

  expect(cleanUp).not.toHaveBeenCalled();
  await vi.waitUntil(() => unlessBackingUp(cleanUp).then(() => cleanUp.mock.calls.length), 60_000);
  expect(readFileSync(join(folder, "backup.json"), "utf8")).not.toContain(PROOFLINE_ENCRYPTION_KEY);

  // Through an ordinary owner, and out of it again: its own tables' policies would hide every row from it.
  const [first, second, again] = [await anEmptyPlace(), await anEmptyPlace(), newFolder()];
  await restore(first, folder);
  await backUp(first, again);
  await restore(second, again);
  await prepareDatabase(second.databaseUrl, "unused");
  expect(await projectsIn(second, person.orgId)).toEqual(["Kept"]);
  expect(await projectsIn(second, "another organisation")).toEqual([]);
  const restored = { path: repository.path.replace(config().repositoryDir, second.repositoryDir) };
  expect(await git(restored, ["show", `${commit}:a.txt`])).toBe("before");
});

test("a restore marks the branch of an ended run that had moved on or was gone, and needs no empty folder", async () => {
  const person = await aPerson();
  const [{ id: projectId }, empty] = [await aProject(person), await aProject(person, "Empty")];
  const repository = repositoryOf(person.orgId, projectId);
  const verified = await pushToMain(repository, { "a.txt": "verified" });
  const ended = { projectId, status: "verified", endedAt: new Date(), headCommit: verified, branchCommit: verified };
  for (const name of ["deleted", "kept", "reopened"]) {
    await aStoredRun(person.orgId, { ...ended, branch: `proofline/${name}` });
  }
  await setRunBranch(repository, "proofline/kept", verified);
  await setRunBranch(repository, "proofline/reopened", await pushToMain(repository, { "a.txt": "later" }));
  const [folder, place] = [newFolder(), await anEmptyPlace()];
  await backUp(source, folder);
  const emptyPath = join(person.orgId, `${empty.id}.git`);
  for (const name of ["refs", "objects"]) rmSync(join(folder, "repositories", emptyPath, name), { recursive: true });

  await restore(place, folder);

  const { rows } = await withConnection(place.databaseUrl, async (db) => {
    await db.query("SELECT set_config('app.org', $1, false)", [person.orgId]);
    return db.query('SELECT "branchCommit" FROM "Run" ORDER BY branch');
  });
  expect(rows.map(({ branchCommit }) => branchCommit)).toEqual([null, verified, null]);
  expect(await branchHead({ path: join(place.repositoryDir, emptyPath) }, "main")).toBeNull();
});

test("a repository that is written to and repacked while it is copied comes out sound", async () => {
  const person = await aPerson();
  const repository = repositoryOf(person.orgId, (await aProject(person)).id);
  await pushToMain(repository, { "a.txt": "first" });
  let isBusy = true;
  const busy = (async () => {
    for (let round = 0; round < 6; round += 1) {
      await pushToMain(repository, { [`${round}.txt`]: String(round) });
      await git(repository, ["gc", "--quiet"]);
    }
  })().finally(() => (isBusy = false));

  while (isBusy) {
    const copy = { path: newFolder() };
    await copyRepository(repository.path, copy.path);
    await git(copy, ["fsck", "--full"]);
    expect(await branchHead(copy, "main")).not.toBeNull();
  }
  await busy;
});

test("a restore refuses another key, a place in use and half a backup, and a failed one leaves nothing", async () => {
  await aProject(await aPerson());
  const [folder, place] = [newFolder(), await anEmptyPlace()];
  await backUp(source, folder);

  await expect(backUp(source, folder)).rejects.toThrow("exists already");
  await expect(restore(place, aFolder())).rejects.toThrow("is not a whole backup");
  await expect(restore({ ...place, encryptionKey: newSecret() }, folder)).rejects.toThrow("PROOFLINE_ENCRYPTION_KEY");
  await expect(restore({ ...place, repositoryDir: source.repositoryDir }, folder)).rejects.toThrow(
    "holds repositories",
  );
  await expect(restore({ ...place, databaseUrl: OWNER_URL }, folder)).rejects.toThrow("has tables already");

  writeFileSync(join(folder, "database.dump"), "cut short");
  await expect(restore(place, folder)).rejects.toThrow("The restore failed, and was undone");
  expect(readdirSync(place.repositoryDir)).toEqual([]);
});

test("a backup fails, and keeps nothing, when the store lacks a project's repository", async () => {
  const person = await aPerson();
  const { id } = await aProject(person);
  await removeRepository(repositoryOf(person.orgId, id));
  const folder = newFolder();

  await expect(backUp(source, folder)).rejects.toThrow(id);
  expect(existsSync(folder)).toBe(false);
});
