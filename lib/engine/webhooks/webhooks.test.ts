import { beforeEach, expect, onTestFinished, test } from "vitest";
import { MAX_WEBHOOKS } from "@/lib/contracts/webhooks";
import { config } from "@/lib/platform/config";
import { acrossOrganisations, inOrganisation } from "@/lib/platform/database/transactions";
import { aPerson } from "@/test/accounts";
import { aRunOutOfBudget } from "@/test/notices";
import { aStoredRun } from "@/test/stored-run";
import { call } from "@/test/web";
import { aReceiver } from "@/test/webhook-receiver";
import { queueOutgoing } from "../outbox/of-transition";
import { loadRun } from "../store/load-state";
import { deliverWebhooks, WEBHOOK_OUTBOX } from "./deliver";
import { queueRunWebhooks } from "./queue";

let owner, receiver;

beforeEach(async () => {
  await acrossOrganisations((tx) => tx.webhook.deleteMany());
  owner = await aPerson();
  receiver = await aReceiver(owner);
});

const stored = (work) => inOrganisation(owner.orgId, work);
const sendTest = async () => (await call(owner, "POST", `${receiver.path}/test`)).body;
const byTime = (events) => events.toSorted((a, b) => a.timestamp.localeCompare(b.timestamp));

async function deliverMuchLater() {
  await stored((tx) =>
    tx.webhookDelivery.updateMany({ where: { dueAt: { not: null } }, data: { dueAt: new Date(0) } }),
  );
  await deliverWebhooks();
}

test("a run's events reach the webhooks that chose them once, signed, and no other organisation's", async () => {
  const [choosy, stranger] = [await aReceiver(owner, { events: ["run.finished"] }), await aReceiver(await aPerson())];
  const { project, runId, checkpointId } = await aRunOutOfBudget(owner);
  await call(owner, "POST", `/runs/${runId}/cancel`);
  await Promise.all([deliverWebhooks(), deliverWebhooks()]);

  const run = { id: runId, title: "Add search", url: `http://127.0.0.1:3000/runs/${runId}` };
  expect(byTime(receiver.events())).toMatchObject([
    { type: "run.started", data: { orgId: owner.orgId, project: { id: project.id }, run } },
    {
      type: "checkpoint.opened",
      data: { run: { status: "waiting" }, checkpoint: { id: checkpointId, type: "budget" } },
    },
    { type: "run.finished", data: { run: { ...run, status: "cancelled" } } },
  ]);
  expect(choosy.events().map(({ type }) => type)).toEqual(["run.finished"]);
  expect(stranger.messages).toEqual([]);
  expect(await deliverWebhooks()).toBe(false);
});

test("nothing is sent of a change that was undone", async () => {
  const run = await aStoredRun(owner.orgId);
  const undone = stored((tx) =>
    queueRunWebhooks(tx, run, "run.finished").then(() => Promise.reject(new Error("Undone"))),
  );
  await expect(undone).rejects.toThrow("Undone");
  expect(await receiver.log()).toEqual([]);
});

test("a child's end tells nobody and opens no pull request, and its question is told as its parent's", async () => {
  const { runId: parentId, projectId } = await aStoredRun(owner.orgId);
  const child = await aStoredRun(owner.orgId, { projectId, parentId, parent: { runId: parentId } });
  await child.add("checkpoint");
  await stored(async (tx) => {
    const { row, state } = await loadRun(tx, child.runId);
    const verified = { ...state, run: { ...state.run, status: "verified", headCommit: "b".repeat(40) } };
    await tx.gitHost.create({
      data: { orgId: owner.orgId, projectId, kind: "gitea", pullRequests: "automatic", autonomy: "full", budgetUsd: 1 },
    });
    row.project.sealedImportToken = "sealed";
    await queueOutgoing(tx, { row, state: { ...state, checkpoints: [] } }, { state: verified });
  });
  await deliverWebhooks();

  expect(receiver.events()).toMatchObject([{ type: "checkpoint.opened", data: { run: { id: parentId } } }]);
  expect(await stored((tx) => tx.pullRequest.count())).toBe(0);
});

test("a refused message waits twice as long each time, is given up in the end, and can be sent again", async () => {
  receiver.status = 500;
  const { id } = await sendTest();
  const waits = [];
  for (let tries = 0; tries < WEBHOOK_OUTBOX.maxTries; tries += 1) {
    await deliverMuchLater();
    expect(await deliverWebhooks()).toBe(false);
    const [delivery] = await receiver.log();
    waits.push(delivery.nextTryAt && Date.parse(delivery.nextTryAt) - Date.parse(delivery.tries.at(-1).at));
  }
  for (const [index, wait] of waits.slice(0, -1).entries()) expect(wait).toBeGreaterThanOrEqual(15_000 * 2 ** index);
  expect(await receiver.log()).toMatchObject([{ status: "failed", nextTryAt: null }]);

  receiver.status = 200;
  await call(owner, "POST", `${receiver.path}/deliveries/${id}/redeliver`);
  await deliverWebhooks();
  const [{ status, tries, body }] = await receiver.log();
  expect([status, ...tries.slice(-2)]).toMatchObject([
    "delivered",
    { problem: "It answered 500." },
    { httpStatus: 200, problem: null },
  ]);
  expect(receiver.events()).toHaveLength(WEBHOOK_OUTBOX.maxTries + 1);
  for (const message of receiver.messages) expect([message.headers["webhook-id"], message.body]).toEqual([id, body]);
});

test("a redirect is not followed, a dead receiver is named, and one that is gone is turned off", async () => {
  const elsewhere = await aReceiver(owner);
  const { url } = (await call(owner, "PATCH", elsewhere.path, {})).body;
  Object.assign(receiver, { status: 307, headers: { location: url } });
  await sendTest();
  await deliverWebhooks();
  expect(elsewhere.messages).toEqual([]);

  receiver.status = 410;
  await deliverMuchLater();
  expect(await receiver.log()).toMatchObject([{ status: "failed", tries: [{ httpStatus: 307 }, { httpStatus: 410 }] }]);
  expect((await sendTest()).error.message).toMatch(/turned off/);

  elsewhere.server.prependListener("connection", (socket) => socket.destroy());
  await call(owner, "POST", `${elsewhere.path}/test`);
  await deliverWebhooks();
  expect(await elsewhere.log()).toMatchObject([
    { status: "pending", tries: [{ httpStatus: null, problem: expect.stringMatching(/could not be reached/) }] },
  ]);
});

test("the address guard is asked when a webhook is saved, and again when it is called", async () => {
  await sendTest();
  const { url } = (await call(owner, "PATCH", receiver.path, {})).body;
  const { privateHosts } = config();
  config().privateHosts = [];
  onTestFinished(() => void (config().privateHosts = privateHosts));

  for (const [method, path] of [
    ["POST", `/orgs/${owner.orgId}/webhooks`],
    ["PATCH", receiver.path],
  ])
    expect((await call(owner, method, path, { url })).body.error.message).toMatch(/not a public address/);
  await deliverWebhooks();
  expect((await receiver.log())[0].tries).toMatchObject([{ problem: expect.stringMatching(/not a public address/) }]);
  expect(receiver.messages).toEqual([]);
});

test("a secret is stored encrypted, never read back, and a new one signs what was waiting", async () => {
  await sendTest();
  const old = receiver.secret;
  receiver.secret = (await call(owner, "POST", `${receiver.path}/secret`)).body.secret;
  await deliverWebhooks();
  expect(receiver.events()).toMatchObject([{ type: "webhook.test" }]);

  const read = async (path) => (await call(owner, "GET", `/orgs/${owner.orgId}/${path}`)).body;
  const audited = await read("audit?action=organisation.webhooks");
  const everything = JSON.stringify([
    audited,
    await read("webhooks"),
    await receiver.log(),
    await stored((tx) => tx.webhook.findMany()),
  ]);
  for (const secret of [old, receiver.secret]) expect(everything).not.toContain(secret.slice("whsec_".length));
  expect(audited.entries).toHaveLength(2);
  expect(JSON.stringify(audited)).not.toContain("made-up-path");
});

test("bad addresses, unknown events, one webhook too many and another organisation's are refused", async () => {
  const add = (body) => call(owner, "POST", `/orgs/${owner.orgId}/webhooks`, body);
  const url = "http://127.0.0.1/webhook";
  for (const body of [
    { url: "ftp://127.0.0.1" },
    { url: "http://name:word@127.0.0.1" },
    { url, events: [] },
    { url, events: ["run"] },
  ])
    expect((await add(body)).status).toBe(400);
  const answers = await Promise.all(Array.from({ length: MAX_WEBHOOKS }, () => add({ url })));
  expect(answers.filter(({ status }) => status === 413)).toHaveLength(1);

  const other = await aPerson();
  expect((await call(other, "GET", `${receiver.path.replace(owner.orgId, other.orgId)}/deliveries`)).status).toBe(404);
});
