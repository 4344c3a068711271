import { createServer } from "node:https";
import { afterEach, expect, test, vi } from "vitest";
import { branchHead, moveBranch } from "@/lib/git/branches";
import { listFiles } from "@/lib/git/files";
import { fetchMovedSubmodules } from "@/lib/git/moved-submodules";
import { repositoryOf } from "@/lib/git/repository";
import { git } from "@/lib/git/run-git";
import { fetchedSubmodules } from "@/lib/git/submodules";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { aPerson, aProvider } from "@/test/accounts";
import { gitListener } from "@/test/git-server";
import { aCertificate, listenOnLoopback } from "@/test/loopback";
import { aRepository, bytesAt, commitFiles, modesIn } from "@/test/repositories";
import { mustRun, sessionOn } from "@/test/sessions";
import { call } from "@/test/web";

const TOKEN = "made-up-$token'1";
const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 12345\n`;

afterEach(() => vi.unstubAllEnvs());

function aTrustedCertificate() {
  const certificate = aCertificate();
  vi.stubEnv("GIT_SSL_CAINFO", certificate.path);
  return certificate;
}

/** Serves each repository at /NAME/project.git, to those who have `host.token`. */
async function aPrivateHost(repositories, certificate = aTrustedCertificate()) {
  const host = { token: TOKEN, offered: [], urlOf: (name) => `https://${address}/${name}/project.git` };
  const server = createServer(certificate, (request, response) => {
    if (host.fail) return host.fail(response);
    const password = atob(request.headers.authorization?.slice("Basic ".length) ?? "").split(":")[1];
    if (password) host.offered.push(password);
    if (password !== host.token) return response.writeHead(401, { "www-authenticate": "Basic" }).end();
    const [, name, rest] = /^\/(\w+)(.*)$/.exec(request.url);
    return gitListener(repositories[name])(Object.assign(request, { url: rest }), response);
  });
  const address = await listenOnLoopback(server);
  return host;
}

async function push(repository, files) {
  const parent = await branchHead(repository, "main");
  const commit = await commitFiles(repository, files, parent);
  await moveBranch(repository, "main", commit, parent);
  return commit;
}

async function aSource(files) {
  const repository = await aRepository();
  return Object.assign(repository, { first: await push(repository, files) });
}

async function imported(importUrl, importToken = TOKEN) {
  const owner = await aPerson();
  await aProvider(owner);
  const { status, body } = await call(owner, "POST", `/orgs/${owner.orgId}/projects`, {
    name: "Private",
    importUrl,
    importToken,
  });
  return {
    owner,
    status,
    body,
    repository: body.id && repositoryOf(owner.orgId, body.id),
    startRun: async () => (await call(owner, "POST", `/projects/${body.id}/runs`, { brief: "Add search" })).body,
  };
}

const gitmodules = (urls) =>
  Object.entries(urls)
    .map(([path, url]) => `[submodule "${path}"]\n\tpath = ${path}\n\turl = ${url}\n`)
    .join("");
const gitlink = (id) => ({ mode: "160000", id });

test("submodules are in sessions at their pinned commits, LFS is named as unsupported, and a candidate keeps both", async () => {
  const certificate = aTrustedCertificate();
  const inner = await aSource({ "inner.txt": "inner\n" });
  const library = await aSource({
    "version.txt": "pinned\n",
    ".gitmodules": gitmodules({ inner: "../../inner/project.git" }),
    inner: gitlink(inner.first),
  });
  await push(library, { "version.txt": "newer\n" });
  const stranger = await aPrivateHost({}, certificate);
  const app = await aSource({
    ".gitmodules": gitmodules({ "vendor/library": "../../library/project.git", theme: stranger.urlOf("theme") }),
    "vendor/library": gitlink(library.first),
    theme: gitlink("1".repeat(40)),
    ".gitattributes": "*.bin filter=lfs -text\n",
    "model.bin": POINTER,
  });
  const host = await aPrivateHost({ app, library, inner }, certificate);

  const { body, repository } = await imported(host.urlOf("app"));

  expect(body.importNotes).toEqual([
    expect.stringMatching(/^The submodule theme could not be fetched/),
    expect.stringMatching(/^Git LFS is not supported\..* model\.bin/),
  ]);
  expect(stranger.offered).toEqual([]);

  const { session } = await sessionOn(repository, app.first);
  const read = "cat vendor/library/version.txt vendor/library/inner/inner.txt; git status --short";
  expect(await mustRun(session, `git submodule --quiet update --init --recursive vendor; ${read}`)).toBe(
    "pinned\ninner\n",
  );
  expect(await mustRun(session, "env; cat .git/config /run/git/config")).not.toContain(TOKEN);
  await mustRun(session, "echo changed > vendor/library/version.txt; rm -r vendor/library/inner");
  await session.restoreWorkspace([]);
  expect(await mustRun(session, read)).toBe("pinned\ninner\n");

  await mustRun(session, "rm -rf vendor theme .gitmodules; touch vendor new.txt; echo content > model.bin");
  const candidate = await session.captureWorkspace({ parent: app.first, message: "Do the task" });
  expect(candidate).toMatchObject({
    files: ["new.txt"],
    leftOut: expect.arrayContaining(["model.bin", "vendor/library"]),
  });
  expect(await modesIn(repository, candidate.commit)).toMatchObject({ "vendor/library": "160000", theme: "160000" });
  expect(String(await bytesAt(repository, candidate.commit, "model.bin"))).toBe(POINTER);
});

test("each run starts from the upstream's latest commit, merged with what landed here, or says why it cannot", async () => {
  const app = await aSource({ "a.txt": "1\n" });
  const { repository, startRun } = await imported((await aPrivateHost({ app })).urlOf("app"));

  const second = await push(app, { "b.txt": "2\n" });
  expect((await startRun()).baseCommit).toBe(second);

  await push(repository, { "ours.txt": "ours\n" });
  await push(app, { "c.txt": "3\n" });
  expect(await listFiles(repository, (await startRun()).baseCommit)).toEqual(["a.txt", "b.txt", "c.txt", "ours.txt"]);

  const ours = await push(repository, { "a.txt": "ours\n" });
  const theirs = await push(app, { "a.txt": "theirs\n" });
  expect((await startRun()).error.message).toMatch(
    /conflicts with main in a\.txt\. Merge the branch proofline\/upstream/,
  );
  expect([await branchHead(repository, "main"), await branchHead(repository, "proofline/upstream")]).toEqual([
    ours,
    theirs,
  ]);
});

test("while the upstream is down, a run starts from what was fetched before, and the project says so", async () => {
  const app = await aSource({ "a.txt": "1\n" });
  const host = await aPrivateHost({ app });
  const { owner, body, startRun } = await imported(host.urlOf("app"));
  const notes = async () => (await call(owner, "GET", `/projects/${body.id}`)).body.importNotes;
  const newer = await push(app, { "b.txt": "2\n" });

  for (const fail of [(response) => response.writeHead(503).end(), (response) => response.socket.destroy()]) {
    host.fail = fail;
    expect((await startRun()).baseCommit).toBe(app.first);
    expect(await notes()).toEqual([expect.stringContaining("was not available")]);
  }

  host.fail = null;
  expect([(await startRun()).baseCommit, await notes()]).toEqual([newer, []]);
});

test("a submodule that a person moves is fetched, but the token reads no repository that only their branch names", async () => {
  const [library, other] = [await aSource({ "version.txt": "1\n" }), await aSource({ "private.txt": "1\n" })];
  const addresses = { library: "../../library/project.git" };
  const app = await aSource({ ".gitmodules": gitmodules(addresses), library: gitlink(library.first) });
  const url = (await aPrivateHost({ app, library, other })).urlOf("app");
  const { repository } = await imported(url);
  async function handIn(files) {
    const candidate = { commit: await commitFiles(repository, files, app.first), files: Object.keys(files) };
    await fetchMovedSubmodules(repository, { url, token: TOKEN }, candidate, app.first);
    return fetchedSubmodules(repository, candidate.commit);
  }

  const newer = await push(library, { "version.txt": "2\n" });
  expect(await handIn({ library: gitlink(newer) })).toEqual([{ path: "library", commit: newer }]);
  await expect(handIn({ library: gitlink("1".repeat(40)) })).rejects.toThrow(/Push its commit/);
  await expect(
    handIn({
      ".gitmodules": gitmodules({ ...addresses, other: "../../other/project.git" }),
      other: gitlink(other.first),
    }),
  ).rejects.toThrow(/added on the default branch/);
});

test("a token is stored sealed, is never read back, and can be replaced once it has expired", async () => {
  const host = await aPrivateHost({ app: await aSource({ "a.txt": "1\n" }) });
  const url = host.urlOf("app");
  expect((await imported(url, "wrong")).body.error.message).toMatch(/that the token may read/);
  const { owner, body, repository, startRun } = await imported(url);
  const change = (token) => call(owner, "PUT", `/projects/${body.id}/upstream`, { url, token });

  host.token = "made-up-token-2";
  expect((await startRun()).error.message).toMatch(/No run was started.*may have expired/);
  expect((await change("wrong")).status).toBe(400);
  expect((await change("two words")).status).toBe(400);
  expect((await change(`name:${host.token}`)).status).toBe(204);
  expect((await change(undefined)).status).toBe(204);
  expect((await startRun()).status).toBe("running");

  const stored = await inOrganisation(owner.orgId, async (tx) => [
    await tx.project.findMany(),
    await tx.auditEntry.findMany(),
  ]);
  const view = (await call(owner, "GET", `/projects/${body.id}`)).body;
  expect(view.hasImportToken).toBe(true);
  expect(JSON.stringify([stored, view, await git(repository, ["config", "--local", "--list"])])).not.toContain(
    "made-up",
  );

  host.token = "made-up-token-3";
  await call(owner, "DELETE", `/projects/${body.id}/upstream`);
  expect((await startRun()).status).toBe("running");
});

test("a token does not follow a redirect to another host", async () => {
  const certificate = aTrustedCertificate();
  const elsewhere = await aPrivateHost({}, certificate);
  const redirecting = createServer(certificate, ({ headers, url }, response) => {
    if (!headers.authorization) return response.writeHead(401, { "www-authenticate": "Basic" }).end();
    return response.writeHead(302, { location: new URL(url, elsewhere.urlOf("app")).href }).end();
  });

  expect((await imported(`https://${await listenOnLoopback(redirecting)}/app/project.git`)).status).toBe(400);
  expect(elsewhere.offered).toEqual([]);
});
