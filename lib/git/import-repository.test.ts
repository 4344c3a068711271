import { randomBytes } from "node:crypto";
import { createServer } from "node:https";
import { afterEach, expect, test, vi } from "vitest";
import { gitListener } from "@/test/git-server";
import { aCertificate, listenOnLoopback } from "@/test/loopback";
import { aRepository, commitFiles, refsOf } from "@/test/repositories";
import { defaultBranch } from "./branches";
import { importRepository } from "./import-repository";
import { git } from "./run-git";

afterEach(() => vi.unstubAllEnvs());

/** Only the name 127.0.0.1 is listed as an allowed private host, so `localhost` stands for one that is not. */
async function anHttpsRemote(listener) {
  const certificate = aCertificate();
  vi.stubEnv("GIT_SSL_CAINFO", certificate.path);
  const server = createServer(certificate, listener);
  return { server, url: `https://${await listenOnLoopback(server)}/project.git` };
}

async function aSource(files = { a: "1" }) {
  const source = await aRepository();
  const commit = await commitFiles(source, files);
  for (const ref of ["heads/main", "heads/trunk", "heads/proofline/old/run", "tags/v1", "pull/1/head"]) {
    await git(source, ["update-ref", `refs/${ref}`, commit]);
  }
  await git(source, ["symbolic-ref", "HEAD", "refs/heads/trunk"]);
  return { source, commit };
}

test("an import keeps the default branch, other branches and tags, but no run's branch", async () => {
  const { source, commit } = await aSource();
  const { url } = await anHttpsRemote(gitListener(source));
  const repository = await aRepository();

  await importRepository(repository, { url, token: null });

  expect(await defaultBranch(repository)).toEqual({ name: "trunk", head: commit });
  expect(await refsOf(repository)).toEqual([
    "refs/heads/main",
    "refs/heads/trunk",
    "refs/private/followed",
    "refs/tags/v1",
  ]);
});

test("an empty remote gives an empty project", async () => {
  const { url } = await anHttpsRemote(gitListener(await aRepository()));
  const repository = await aRepository();

  await importRepository(repository, { url, token: null });

  expect(await defaultBranch(repository)).toEqual({ name: "main", head: null });
});

test("a private host is never connected to, directly or through a redirect", async () => {
  const unlisted = await anHttpsRemote((_request, response) => response.end());
  const connected = vi.fn();
  unlisted.server.on("connection", connected);
  const location = unlisted.url.replace("127.0.0.1", "localhost");
  const { url } = await anHttpsRemote((_request, response) => response.writeHead(302, { location }).end());

  for (const address of [location, url]) {
    await expect(importRepository(await aRepository(), { url: address, token: null })).rejects.toThrow(
      /localhost is not a public address/,
    );
  }
  expect(connected).not.toHaveBeenCalled();
});

test("an address that is not plain https, or not a public repository, gets a clear error", async () => {
  const { url } = await anHttpsRemote((_request, response) => response.writeHead(401).end());
  const repository = await aRepository();

  await expect(importRepository(repository, { url: `file://${repository.path}`, token: null })).rejects.toThrow(
    /https address/,
  );
  await expect(importRepository(repository, { url: url.replace("//", "//me:made-up@"), token: null })).rejects.toThrow(
    /Leave the user name/,
  );
  await expect(importRepository(repository, { url, token: null })).rejects.toThrow(/no public repository/);
});

test("an import stops at its limits on size and time", async () => {
  const { source } = await aSource({ large: randomBytes(3_000_000) });
  const large = await anHttpsRemote(gitListener(source));
  await expect(
    importRepository(await aRepository(), { url: large.url, token: null }, { megabytes: 1, seconds: 100 }),
  ).rejects.toThrow(/larger than 1 MB/);

  const silent = await anHttpsRemote(() => {});
  await expect(
    importRepository(await aRepository(), { url: silent.url, token: null }, { megabytes: 1, seconds: 0.5 }),
  ).rejects.toThrow(/took longer than/);
});
