import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { execa } from "execa";
import { expect, test } from "vitest";
import { gitListener } from "@/test/git-server";
import { listenOnLoopback, scratchFolder } from "@/test/loopback";
import { aRepository, commitFiles, refsOf } from "@/test/repositories";
import { defaultBranch, moveBranch } from "./branches";
import { treeOf } from "./commits";
import { pinObject } from "./pins";
import { gitEnvironment } from "./run-git";

async function aServedProject({ content = "Hello\n", ...options } = {}) {
  const repository = await aRepository();
  const url = `http://${await listenOnLoopback(createServer(gitListener(repository, options)))}/project.git`;
  const folder = scratchFolder();
  const env = gitEnvironment();
  const client = (...args) => execa("git", args, { cwd: folder, env, extendEnv: false, reject: false });
  writeFileSync(join(folder, "file"), content);
  for (const args of [["init"], ["add", "."], ["commit", "-m", "First"]]) await client(...args);
  return { repository, url, folder, client };
}

test("the first branch pushed becomes the default, and a large push can be cloned back whole", async () => {
  const content = randomBytes(5_000_000);
  const { repository, url, folder, client } = await aServedProject({ content });

  await client("push", url, "HEAD:refs/heads/tränk/1");
  await client("push", url, "HEAD:refs/heads/main");
  await client("clone", url, "copy");

  expect(await defaultBranch(repository)).toEqual({
    name: "tränk/1",
    head: (await client("rev-parse", "HEAD")).stdout,
  });
  expect(readFileSync(join(folder, "copy/file")).equals(content)).toBe(true);
  expect((await client("push", url, ":refs/heads/tränk/1")).stderr).toContain(
    "deletion of the current branch prohibited",
  );
});

test("a push to the engine's refs is refused whole, with the reason", async () => {
  const { repository, url, client } = await aServedProject({ content: randomBytes(2_000_000) });

  for (const [ref, reason] of [
    ["refs/heads/proofline/run", "only Proofline writes"],
    ["refs/heads/proofline", "only Proofline writes"],
    ["refs/private/runs/x", "only branches and tags"],
    ["refs/replace/x", "only branches and tags"],
  ]) {
    const { exitCode, stderr } = await client("push", url, `HEAD:${ref}`, "HEAD:refs/heads/mine");
    expect(exitCode).toBe(1);
    expect(stderr).toContain(reason);
  }
  expect(await refsOf(repository)).toEqual([]);
});

test.each(["0", "2"])("private refs are hidden in protocol version %s", async (version) => {
  const { repository, url, client } = await aServedProject();
  await client("push", url, "HEAD:refs/heads/main");
  await pinObject(repository, "run_1", await commitFiles(repository, { a: "1" }));

  const { stdout } = await client("-c", `protocol.version=${version}`, "ls-remote", url);

  expect(stdout.split("\n").map((line) => line.slice(41))).toEqual(["HEAD", "refs/heads/main"]);
});

test("what no branch or tag reaches cannot be fetched by its id either, and an older commit of a branch can", async () => {
  const { repository, url, client } = await aServedProject();
  const older = await commitFiles(repository, { a: "1" });
  const head = await commitFiles(repository, { a: "2" }, older);
  await moveBranch(repository, "main", head, null);
  const refused = await commitFiles(repository, { "key.pem": "made up" }, head);
  await pinObject(repository, "run_1", refused);

  for (const id of [refused, await treeOf(repository, refused), "1".repeat(40)])
    expect((await client("fetch", url, id)).stderr).toContain("No branch or tag");
  expect((await client("fetch", "--depth=1", url, older)).exitCode).toBe(0);
});

test("someone who may only read is told so", async () => {
  const { repository, url, client } = await aServedProject({ mayPush: false });

  expect((await client("push", url, "HEAD:refs/heads/main")).stderr).toContain("Your role cannot push");
  expect((await fetch(`${url}/git-receive-pack`, { method: "POST", body: "0000" })).status).toBe(403);
  expect(await refsOf(repository)).toEqual([]);
});

test("a push past the size limit is refused with the limit, and leaves nothing", async () => {
  const { repository, url, client } = await aServedProject({ content: randomBytes(8_000_000), maxPushBytes: 2 ** 20 });

  expect((await client("push", url, "HEAD:refs/heads/main")).stderr).toMatch(/exceeds maximum allowed size/);
  expect(await refsOf(repository)).toEqual([]);
});

test("a malformed commit is refused", async () => {
  const { repository, url, folder, client } = await aServedProject();
  writeFileSync(join(folder, "commit"), `tree ${(await client("write-tree")).stdout}\n\nNo author\n`);
  const { stdout: commit } = await client("hash-object", "-w", "-t", "commit", "--literally", "commit");

  expect((await client("push", url, `${commit}:refs/heads/main`)).stderr).toContain("missingAuthor");
  expect(await refsOf(repository)).toEqual([]);
});

test("a gzipped request is understood, and anything but smart HTTP is not", async () => {
  const { url, client } = await aServedProject();
  await client("push", url, "HEAD:refs/heads/main");
  const headers = {
    "content-type": "application/x-git-upload-pack-request",
    "content-encoding": "gzip",
    "git-protocol": "version=2",
  };

  const answer = await fetch(`${url}/git-upload-pack`, {
    method: "POST",
    headers,
    body: gzipSync("0014command=ls-refs\n0000"),
  });

  expect(await answer.text()).toContain("refs/heads/main");
  expect((await fetch(`${url}/git-receive-pack`, { method: "POST", headers, body: "not gzip" })).status).toBe(400);
  expect((await fetch(`${url}/git-receive-pack`, { method: "POST", body: "000epush-cert\n0000" })).status).toBe(400);
  for (const path of ["HEAD", "config", "info/refs"]) expect((await fetch(`${url}/${path}`)).status).toBe(404);
});
