import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import { repositoryOf } from "@/lib/git/repository";
import { config } from "@/lib/platform/config";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { issueTicket } from "@/lib/platform/preview-tickets";
import { relayPreviews } from "@/lib/platform/previews/relay";
import { aMember, aPerson, aProject } from "@/test/accounts";
import { commitFiles } from "@/test/repositories";
import { apiAs, pushToMain, withWorker } from "@/test/runs/harness";
import { call, handle } from "@/test/web";

withWorker();

/** It ignores PORT, as many development servers do. */
const SERVER = `
import { execSync } from "node:child_process";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
createServer(async (request, response) => {
  const { url, headers } = request;
  if (url === "/exit") process.exit(1);
  if (url === "/login") return response.writeHead(302, { location: "http://localhost:5173/home", "set-cookie": "app=1; Domain=localhost; Path=/" }).end();
  if (url === "/redis") return response.end(execSync('redis-cli -u "$REDIS_URL" ping'));
  response.end(JSON.stringify({ url, headers, body: await text(request) }));
})
  .on("upgrade", (_request, socket) => {
    socket.write("HTTP/1.1 101 Switching Protocols\\r\\nconnection: Upgrade\\r\\nupgrade: websocket\\r\\n\\r\\n");
    socket.pipe(socket);
  })
  .listen(5173);`;
const APP = { Procfile: "web: node server.mjs\n", "server.mjs": SERVER };
const PATIENCE = { timeout: 120_000, interval: 200 };

async function aPreview({ files = APP, settings } = {}) {
  const owner = await aPerson();
  const api = apiAs(owner);
  const project = await aProject(owner);
  if (settings) await api("PATCH", `/projects/${project.id}`, settings);
  const repository = repositoryOf(owner.orgId, project.id);
  const commit = await pushToMain(repository, files);
  const start = (at = commit) => call(owner, "POST", `/projects/${project.id}/previews/${at}`);
  const started = await start();
  const { id } = started.body;
  const until = (holds) =>
    vi.waitUntil(() => api("GET", `/phases/${id}`).then((view) => holds(view) && view), PATIENCE);
  const { result, summary } = id ? await until((view) => view.result ?? view.endedAt) : {};
  return { owner, api, repository, commit, started, id, origin: result?.origin, summary, start, until };
}

/** As a browser would, for which every name under localhost is this machine. */
function send(address, { body, through, ...options } = {}) {
  const { host, port, pathname, search } = new URL(address);
  return request({
    ...options,
    host: "127.0.0.1",
    port: through ?? port,
    path: pathname + search,
    agent: false,
    headers: { host, ...options.headers },
  }).end(body);
}

async function visit(address, options?) {
  const [response] = await once(send(address, options), "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

function open(person, id, path = "/") {
  const address = `${config().url}/api/v1/previews/${id}/open?${new URLSearchParams({ path })}`;
  return handle(new Request(address, { headers: { authorization: `Bearer ${person.token}` } }));
}

const linkFor = async (...who) => (await open(...who)).headers.get("location");
const cookieFor = async (...who) => (await visit(await linkFor(...who))).headers["set-cookie"][0].split(";")[0];
const UPGRADE = { connection: "Upgrade", upgrade: "websocket" };

test("a preview serves the app and its services to members alone, on an origin of its own, until it is stopped", async () => {
  const [preview, other] = await Promise.all([aPreview({ settings: { services: ["redis"] } }), aPreview()]);
  const { owner, id, origin } = preview;
  expect(origin, preview.summary).toMatch(/^http:\/\/\w+\.preview\.localhost:\d+$/);
  expect(other.origin).not.toBe(origin);
  expect((await preview.start()).body.id).toBe(id);

  const toProofline = {
    status: 303,
    headers: { location: expect.stringContaining(`${config().url}/previews/${id}?`) },
  };
  const viewer = await aMember(owner.orgId, "viewer");
  const link = await linkFor(viewer, id, "/deep?x=1");
  const entered = await visit(link);
  const cookie = entered.headers["set-cookie"][0].split(";")[0];
  expect(entered.headers.location).toBe(`${origin}/deep?x=1`);

  const stale = issueTicket(id, { userId: owner.id, path: "/" }, Date.now() - 61_000);
  expect((await open(other.owner, id)).status).toBe(404);
  for (const refused of [
    visit(origin),
    visit(link),
    visit(`${origin}/.proofline/enter?${new URLSearchParams({ ticket: stale })}`),
    visit((await linkFor(other.owner, other.id)).replace(other.origin, origin)),
    visit(origin, { headers: { cookie: await cookieFor(other.owner, other.id) } }),
  ]) {
    expect(await refused).toMatchObject(toProofline);
  }
  expect((await visit(origin, { headers: UPGRADE })).status).toBe(403);
  expect((await visit(origin, { headers: { ...UPGRADE, cookie, origin: other.origin } })).status).toBe(403);

  const headers = { cookie: `proofline.sign-in=made-up; ${cookie}; app=1`, origin };
  expect(
    JSON.parse((await visit(`${origin}/assets/a.js?v=2`, { method: "POST", headers, body: "sent" })).body),
  ).toMatchObject({
    url: "/assets/a.js?v=2",
    body: "sent",
    headers: { cookie: "app=1", host: "localhost:5173", origin: "http://localhost:5173" },
  });
  expect((await visit(`${origin}/login`, { headers })).headers).toMatchObject({
    location: `${origin}/home`,
    "set-cookie": ["app=1; Path=/"],
  });
  expect((await visit(`${origin}/redis`, { headers })).body).toBe("PONG\n");

  const [, socket] = await once(send(origin, { headers: { ...UPGRADE, ...headers } }), "upgrade");
  socket.write("there and back");
  expect(String(await once(socket, "data"))).toBe("there and back");

  await Promise.all([once(socket, "close"), preview.api("DELETE", `/orgs/${owner.orgId}/members/${viewer.id}`)]);
  expect(await visit(origin, { headers })).toMatchObject(toProofline);

  await preview.api("DELETE", `/previews/${id}`);
  await preview.until(({ status }) => status === "cancelled");
  expect(await visit(origin)).toMatchObject({ status: 404, body: expect.stringContaining("has stopped") });
  expect(await linkFor(owner, id)).toBe(`${config().url}/previews/${id}`);

  await visit(`${other.origin}/exit`, { headers: { cookie: await cookieFor(other.owner, other.id) } });
  expect(await other.until(({ endedAt }) => endedAt)).toMatchObject({
    status: "failed",
    summary: expect.stringContaining("ended by itself"),
  });
});

test("a web process relays requests and sockets to the worker that holds the preview", async ({ onTestFinished }) => {
  const relay = relayPreviews().listen(0, "127.0.0.1");
  onTestFinished(() => void relay.close());
  const { owner, id, origin, api } = await aPreview();
  const through = relay.address().port;
  const headers = { cookie: await cookieFor(owner, id), origin };

  const { body } = await visit(`${origin}/form?a=1`, { through, method: "POST", headers, body: "sent" });
  const [, socket] = await once(send(origin, { through, headers: { ...UPGRADE, ...headers } }), "upgrade");
  socket.write("there and back");

  expect(JSON.parse(body)).toMatchObject({ url: "/form?a=1", body: "sent" });
  expect(String(await once(socket, "data"))).toBe("there and back");
  expect((await visit(origin, { through })).status).toBe(303);
  expect((await visit("http://unknown.preview.localhost", { through })).status).toBe(404);
  await Promise.all([once(socket, "close"), api("DELETE", `/previews/${id}`)]);
});

test("the limits of the token that opened a preview hold inside it", async () => {
  const { id, origin, api } = await aPreview();
  const aToken = (limits) => api("POST", "/tokens", { name: "Limited", ...limits });
  const [reading, revoked] = [await aToken({ readOnly: true }), await aToken({})];
  const [looks, writes] = [{ cookie: await cookieFor(reading, id) }, { cookie: await cookieFor(revoked, id) }];

  expect((await visit(origin, { headers: looks })).status).toBe(200);
  expect((await visit(origin, { method: "POST", headers: looks })).status).toBe(401);
  expect((await visit(origin, { headers: { ...UPGRADE, ...looks } })).status).toBe(403);

  const [, socket] = await once(send(origin, { headers: { ...UPGRADE, ...writes } }), "upgrade");
  await Promise.all([once(socket.resume(), "close"), api("DELETE", `/tokens/${revoked.id}`)]);
  expect((await visit(origin, { headers: writes })).status).toBe(303);

  const expiring = await aToken({ expiresAt: "2999-01-01T00:00:00Z" });
  const headers = { cookie: await cookieFor(expiring, id) };
  const [, held] = await once(send(origin, { headers: { ...UPGRADE, ...headers } }), "upgrade");
  const expire = (tx) => tx.token.update({ where: { id: expiring.id }, data: { expiresAt: new Date() } });
  await Promise.all([once(held.resume(), "close"), acrossOrganisations(expire)]);
  expect((await visit(origin, { headers })).status).toBe(303);
  await api("DELETE", `/previews/${id}`);
});

test("a preview is named under the operator's address, and stops when nobody uses it", async ({ onTestFinished }) => {
  const { previews } = config();
  const before = { ...previews };
  onTestFinished(() => void Object.assign(previews, before));
  Object.assign(previews, { url: "https://preview.example.net", idleSeconds: 2 });

  const { origin, until } = await aPreview();

  expect(origin).toMatch(/^https:\/\/\w{24}\.preview\.example\.net$/);
  expect(await until(({ endedAt }) => endedAt)).toMatchObject({
    status: "passed",
    summary: "Nobody used it for 2 seconds.",
  });
});

test("an app that does not start, a commit that has not merged and a project with no app each get a sentence", async () => {
  const broken = await aPreview({ files: { ...APP, "server.mjs": "throw new Error('No');" } });
  expect(broken.summary).toMatch(/^The app ended, or did not answer/);

  const unmerged = await commitFiles(broken.repository, APP, broken.commit);
  expect((await broken.start(unmerged)).body.error.message).toMatch(/a commit that has merged/);
  expect((await aPreview({ files: { "README.md": "A library\n" } })).started.body.error.message).toMatch(
    /^No web app was found/,
  );
});
