// What each limit does to every route is in ../access.test.ts. MCP and previews have it in their own tests.
import { execa } from "execa";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { config } from "@/lib/platform/config";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { anOrganisation, aPerson, aProject } from "@/test/accounts";
import { makeFolder, removeFolder } from "@/test/setup/folders";
import { aStoredRun } from "@/test/stored-run";
import { call, handle, startWeb } from "@/test/web";

const FUTURE = "2999-01-01T00:00:00.000Z";

let owner, other;

beforeAll(async () => {
  owner = await aPerson();
  other = await anOrganisation(owner);
});

const aToken = async (limits) => (await call(owner, "POST", "/tokens", { name: "Limited", ...limits })).body;
const expire = ({ id }, inMs = 0) =>
  acrossOrganisations((tx) => tx.token.update({ where: { id }, data: { expiresAt: new Date(Date.now() + inMs) } }));

test("a token's limits are shown with it, and it is shown only its own organisation", async () => {
  const limits = { orgId: other.id, readOnly: true, expiresAt: FUTURE };
  const { email, password } = owner;
  const { body: token } = await call(null, "POST", "/tokens", {
    name: "CI",
    email,
    password,
    ...limits,
    expiresAt: "2999-01-01T02:00:00+02:00",
  });

  expect((await call(owner, "GET", "/tokens")).body.tokens[0]).toMatchObject({ id: token.id, ...limits });
  expect((await call(token, "GET", "/me")).body).toMatchObject({ token: limits, organisations: [{ id: other.id }] });
  expect((await call(token, "GET", `/orgs/${other.id}`)).status).toBe(200);
});

test("a token cannot be made for a stranger's organisation or for the past", async () => {
  expect((await aToken({ orgId: (await aPerson()).orgId })).error.code).toBe("not_found");
  expect((await aToken({ expiresAt: "2020-01-01T00:00:00Z" })).error.message).toMatch(/in the future/);
  expect((await aToken({ expiresAt: "tomorrow" })).error.message).toMatch(/^expiresAt: Give a time such as/);
});

test("a token ends with its organisation, and does not become one for all the others", async () => {
  const { id } = await anOrganisation(owner, "Brief");
  const token = await aToken({ orgId: id });
  await call(owner, "DELETE", `/orgs/${id}`, { name: "Brief" });

  expect((await call(token, "GET", "/me")).status).toBe(401);
});

test("an open stream ends when its token expires, and the token is refused from then on", async () => {
  const { runId } = await aStoredRun(owner.orgId);
  const token = await aToken({ expiresAt: FUTURE });
  const headers = { authorization: `Bearer ${token.token}` };
  let stream;
  // On a busy machine the token may run out before the stream has opened.
  for (let lifeMs = 500; !stream?.ok && lifeMs < 60_000; lifeMs *= 2) {
    await expire(token, lifeMs);
    stream = await handle(new Request(`${config().url}/api/v1/runs/${runId}/events`, { headers }));
  }

  expect(await stream.text()).toBe(": connected\n\n");
  await expect
    .poll(async () => (await call(token, "GET", "/me")).body.error?.message)
    .toMatch(/^This token expired at /);
});

test("git fetches and pushes only within a token's limits", async () => {
  const [web, project, folder] = [await startWeb(), await aProject(owner), makeFolder()];
  onTestFinished(() => {
    web.close();
    removeFolder(folder);
  });
  const env = { PATH: process.env.PATH, GIT_TERMINAL_PROMPT: "0", GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args) => execa("git", args, { cwd: folder, env, extendEnv: false });
  const remote = ({ token }) => web.url.replace("//", `//anyone:${token}@`) + new URL(project.cloneUrl).pathname;
  const push = (token) => git("push", remote(token), "HEAD:refs/heads/main");
  const fetch = (token) => git("fetch", remote(token), "main");
  await git("init");
  await git("-c", "user.name=Tester", "-c", "user.email=tester@example.com", "commit", "--allow-empty", "-m", "Start");
  const [own, elsewhere, reading] = await Promise.all(
    [{ orgId: owner.orgId, expiresAt: FUTURE }, { orgId: other.id }, { readOnly: true }].map(aToken),
  );

  await expect(push(reading)).rejects.toThrow(/your token can only read/);
  await push(own);
  await fetch(reading);
  await expire(own);
  for (const use of [push, fetch]) {
    await expect(use(elsewhere)).rejects.toThrow(/no such project/);
    await expect(use(own)).rejects.toThrow(/This token expired/);
  }
});
