import { afterAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { createApi } from "@/lib/client/api";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { aMember, aPerson, aProject, aProvider } from "@/test/accounts";
import { startRelay } from "@/test/relay";
import { call, startWeb } from "@/test/web";

const web = await startWeb();
afterAll(() => web.close());

let owner, project;

beforeEach(async () => {
  owner = await aPerson();
  project = await aProject(owner);
  await aProvider(owner);
});

const post = (path, body, key, person = owner) =>
  call(person, "POST", path, body, key === undefined ? {} : { "idempotency-key": key });
const start = (key, body = { brief: "Add search" }, person?) => post(`/projects/${project.id}/runs`, body, key, person);
const count = (table, where?) => inOrganisation(owner.orgId, (tx) => tx[table].count({ where }));
const outcomes = (answers) => [...new Set(answers.map(({ status, body }) => `${status} ${body.id}`))];

test("repeats with one key make one run and one message, whether they come together or later", async () => {
  const runs = [...(await Promise.all([1, 2, 3, 4].map(() => start("run")))), await start("run")];
  const { id } = runs[0].body;
  const send = () => post(`/runs/${id}/messages`, { text: "How is it going?" }, "message");
  const messages = await Promise.all([1, 2, 3, 4].map(send));
  await call(owner, "POST", `/runs/${id}/cancel`);
  messages.push(await send());

  expect(outcomes(runs)).toEqual([`201 ${id}`]);
  expect(outcomes(messages)).toEqual([`201 ${messages[0].body.id}`]);
  expect([await count("run"), await count("message", { from: "user" })]).toEqual([1, 1]);
  expect((await start("run")).body).toMatchObject({ id, status: "cancelled" });
});

test("a key is refused with another body or another target, even in a race, but not for the order of fields", async () => {
  const { body: run } = await start("key", { brief: "Add search", autonomy: "full" });
  const other = await aProject(owner);

  expect((await start("key", { autonomy: "full", brief: "Add search" })).body.id).toBe(run.id);
  for (const refused of [
    await start("key", { brief: "Add sorting", autonomy: "full" }),
    await post(`/projects/${other.id}/runs`, { brief: "Add search", autonomy: "full" }, "key"),
    await post(`/runs/${run.id}/messages`, { text: "Hello" }, "key"),
  ]) {
    expect(refused).toMatchObject({
      status: 409,
      body: { error: { message: expect.stringContaining("different request") } },
    });
  }
  const raced = await Promise.all(["One", "Two"].map((brief) => start("race", { brief })));
  expect(raced.map(({ status }) => status).sort()).toEqual([201, 409]);
  expect(await count("run")).toBe(2);
});

test("a key belongs to one person, and without one every request is new", async () => {
  await start("key");
  await start("key", undefined, await aMember(owner.orgId, "member"));
  await start();
  await start();

  expect(await count("run")).toBe(4);
});

test("a request that is refused stores no key, and a malformed key is refused", async () => {
  const { id } = (await start()).body;
  await call(owner, "POST", `/runs/${id}/cancel`);

  expect((await post(`/runs/${id}/messages`, { text: "Too late" }, "key")).status).toBe(409);
  expect(await count("idempotencyKey")).toBe(0);
  for (const key of ["", "two words", "k".repeat(201)]) {
    expect((await start(key)).body.error.message).toMatch(/^\W*Idempotency-Key/);
  }
});

test("the client repeats a request whose answer was lost, and nothing happens twice", async () => {
  const relay = await startRelay(web.url);
  onTestFinished(() => relay.stop());
  const api = createApi({ baseUrl: new URL(relay.url).origin, token: owner.token });

  relay.loseReply = "201 Created";
  const run = await api.startRun(project.id, { brief: "Add search" });
  expect(relay.loseReply).toBeNull();
  relay.loseReply = "201 Created";
  await api.sendMessage(run.id, { text: "Yes" });

  expect([relay.loseReply, await count("run"), await count("message", { from: "user" })]).toEqual([null, 1, 1]);
  await api.sendMessage(run.id, { text: "Yes" });
  expect(await count("message", { from: "user" })).toBe(2);
});
