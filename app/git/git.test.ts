import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { projectViewSchema } from "@/lib/contracts/projects";
import { aMember, aPerson, aProject } from "@/test/accounts";
import { makeFolder, removeFolder } from "@/test/setup/folders";
import { call, cookieOf, startWeb } from "@/test/web";

const FILES = { "package.json": '{ "scripts": { "test": "node --test" } }', "src/café au lait.js": "export {};\n" };

let web, folder, owner, member, project;

function git(...args) {
  const env = { PATH: process.env.PATH, GIT_TERMINAL_PROMPT: "0", GIT_CONFIG_NOSYSTEM: "1" };
  const identity = ["-c", "user.name=Tester", "-c", "user.email=tester@example.com"];
  return execa("git", [...identity, ...args], { cwd: folder, env, extendEnv: false });
}

const remoteFor = ({ token }) => web.url.replace("//", `//anyone:${token}@`) + new URL(project.cloneUrl).pathname;

beforeAll(async () => {
  folder = makeFolder();
  web = await startWeb();
  owner = await aPerson();
  member = await aMember(owner.orgId, "member");
  project = await aProject(owner);
  for (const [path, text] of Object.entries(FILES)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
  await git("init");
  await git("add", ".");
  await git("commit", "-m", "Start");
  await git("push", remoteFor(member), "HEAD:refs/heads/trunk");
});

afterAll(() => {
  web.close();
  removeFolder(folder);
});

describe("what a member has pushed", () => {
  test("gives the project its default branch, its head and its detected checks", async () => {
    const view = projectViewSchema.parse((await call(owner, "GET", `/projects/${project.id}`)).body);

    expect(view).toMatchObject({ defaultBranch: "trunk", headCommit: (await git("rev-parse", "HEAD")).stdout });
    expect(view.detectedChecks.map(({ kind }) => kind)).toContain("test");
  });

  test("can be browsed, and nothing outside it", async () => {
    const read = (path) => call(owner, "GET", `/projects/${project.id}/files?${new URLSearchParams({ path })}`);

    expect((await read("")).body.entries.map(({ name }) => name)).toEqual(["src", "package.json"]);
    expect((await read("src/café au lait.js")).body.text).toBe("export {};\n");
    for (const path of ["missing", "../config", "src/\0"]) expect((await read(path)).status, path).toBe(404);
  });

  test("can be cloned by a viewer, who cannot push", async () => {
    const remote = remoteFor(await aMember(owner.orgId, "viewer"));
    await git("clone", remote, "copy");

    expect(await readFile(join(folder, "copy/package.json"), "utf8")).toBe(FILES["package.json"]);
    await expect(git("push", remote, "HEAD:refs/heads/mine")).rejects.toThrow(/Your role cannot push/);
  });
});

test("a stranger is told that there is no such project", async () => {
  const remote = remoteFor(await aPerson());

  await expect(git("ls-remote", remote)).rejects.toThrow(/There is no such project/);
  await expect(git("push", remote, "HEAD:refs/heads/mine")).rejects.toThrow(/There is no such project/);
});

test("an account's password does not do for a token", async () => {
  await expect(git("ls-remote", remoteFor({ token: owner.password }))).rejects.toThrow(/not a personal token/);
});

test("a caller with only a cookie is challenged, whether or not the project exists", async () => {
  for (const id of [project.id, "missing"]) {
    const headers = { cookie: await cookieOf(owner) };
    const response = await fetch(`${web.url}/git/${id}.git/info/refs?service=git-upload-pack`, { headers });

    expect([response.status, response.headers.get("www-authenticate")]).toEqual([401, expect.stringMatching(/^Basic/)]);
  }
});

test("not even an owner can push to the engine's branches", async () => {
  await expect(git("push", remoteFor(owner), "HEAD:refs/heads/proofline/mine")).rejects.toThrow(/remote rejected/);
});

test("under an approval policy a member pushes their own branches, and only an admin the default one", async () => {
  await call(owner, "PATCH", `/projects/${project.id}`, { approvals: { required: 2 } });
  await git("commit", "--allow-empty", "-m", "Unreviewed");

  await expect(git("push", remoteFor(member), "HEAD:refs/heads/trunk")).rejects.toThrow("approval policy guards");
  await git("push", remoteFor(member), "HEAD:refs/heads/mine");
  await git("push", remoteFor(owner), "HEAD:refs/heads/trunk");
  expect((await call(owner, "GET", `/projects/${project.id}`)).body.headCommit).toBe(
    (await git("rev-parse", "HEAD")).stdout,
  );
});
