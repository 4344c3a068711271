import { createServer } from "node:http";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { config } from "@/lib/platform/config";
import { acrossOrganisations, inOrganisation } from "@/lib/platform/database/transactions";
import { aMember, aPerson } from "@/test/accounts";
import { listenOnLoopback } from "@/test/loopback";
import { aMailbox, aRunOutOfBudget, aWebhook } from "@/test/notices";
import { aStoredRun } from "@/test/stored-run";
import { call } from "@/test/web";
import { queueNotice } from ".";
import { deliverNotices, MAX_TRIES } from "./deliver";

let owner, mailbox;

beforeEach(async () => {
  await acrossOrganisations((tx) => tx.notice.deleteMany());
  owner = await aPerson();
  mailbox = await aMailbox();
});

const deliver = () => Promise.all([deliverNotices("email"), deliverNotices("slack")]);
const outbox = () => acrossOrganisations((tx) => tx.notice.findMany());
/** Without those that signing up sends. */
const mails = () => mailbox.mails.filter(({ text }) => text.includes("/notices"));
const recipients = () =>
  mails()
    .map(({ to }) => to)
    .sort();
const setChannel = (webhook) => call(owner, "PUT", `/orgs/${owner.orgId}/slack`, { webhook });
const choose = (person, change) => call(person, "PATCH", `/orgs/${person.orgId}/notices`, change);

async function deliverMuchLater() {
  await acrossOrganisations((tx) => tx.notice.updateMany({ data: { dueAt: new Date(0) } }));
  await deliver();
}

function queue(given = {}) {
  const { orgId, id } = owner;
  const notice = { orgId, kind: "run_finished", userIds: [id], subject: "Done", text: "All passed", path: "/runs/1" };
  return inOrganisation(orgId, (tx) => queueNotice(tx, { ...notice, ...given }));
}

test("a budget checkpoint tells the admins and the channel, and reminds the admins once", async () => {
  const [admin, channel] = [await aMember(owner.orgId, "admin"), await aWebhook()];
  await aMember(owner.orgId, "member");
  await setChannel(channel.url);
  const { runId } = await aRunOutOfBudget(owner);

  await deliver();
  expect(recipients()).toEqual([owner.email, admin.email].sort());
  expect(mails()[0]).toMatchObject({
    subject: "Waiting for an answer: Add search",
    link: `${config().url}/runs/${runId}`,
  });

  await deliverMuchLater();
  await deliverMuchLater();
  expect(
    mails()
      .slice(2)
      .map(({ subject }) => subject),
  ).toEqual(Array(2).fill("Reminder: Waiting for an answer: Add search"));
  expect(channel.posts).toHaveLength(1);
});

test("nobody is reminded of a checkpoint that has been answered", async () => {
  const { checkpointId } = await aRunOutOfBudget(owner);
  await deliver();
  await call(owner, "POST", `/checkpoints/${checkpointId}/answers`, { decision: "approve" });

  await deliverMuchLater();
  expect(mails()).toHaveLength(1);
  expect(await outbox()).toEqual([]);
});

test("someone who has voted is not reminded, while someone who has not is", async () => {
  const member = await aMember(owner.orgId, "member");
  const { add, runId } = await aStoredRun(owner.orgId);
  const { id } = await add("checkpoint");
  await queue({ kind: "checkpoint", runId, checkpointId: id, userIds: [owner.id, member.id] });
  await deliver();
  const votes = [{ by: { id: owner.id, name: owner.name }, text: null, at: 0 }];
  await inOrganisation(owner.orgId, (tx) => tx.checkpoint.update({ where: { id }, data: { votes } }));

  await deliverMuchLater();
  expect(
    mails()
      .slice(2)
      .map(({ to }) => to),
  ).toEqual([member.email]);
});

test("nothing goes to a stranger, to someone removed since, or from the demo", async () => {
  const [removed, stranger] = [await aMember(owner.orgId, "member"), await aPerson()];
  await queue({ userIds: [removed.id, stranger.id] });
  await call(owner, "DELETE", `/orgs/${owner.orgId}/members/${removed.id}`);
  await queue({ runId: (await call(owner, "POST", `/orgs/${owner.orgId}/demo`)).body.id });

  await deliver();
  expect(mails()).toEqual([]);
});

test("each person chooses what reaches them where, except that a policy can no longer be met", async () => {
  const [own, channel] = [await aWebhook(), await aWebhook()];
  await setChannel(channel.url);
  await choose(owner, { slackWebhook: own.url });
  await choose(owner, { preferences: { email: [], slack: ["mention"] } });
  for (const kind of ["mention", "run_finished", "policy"]) await queue({ kind, subject: kind });

  await deliver();
  expect(mails().map(({ subject }) => subject)).toEqual(["policy"]);
  expect(own.posts.map(({ text }) => text).sort()).toEqual(["mention", "policy"]);
  expect(channel.posts.map(({ text }) => text)).toEqual(["run_finished"]);
});

test("a refused mail waits longer each time, and is sent once the server takes it", async () => {
  mailbox.refusing = true;
  await queue();
  await deliver();
  const [first] = await outbox();
  expect(await deliverNotices("email")).toBe(false);
  await deliverMuchLater();
  expect((await outbox())[0].dueAt - first.dueAt).toBeGreaterThanOrEqual(60_000);

  mailbox.refusing = false;
  await deliverMuchLater();
  expect(recipients()).toEqual([owner.email]);
  expect(await outbox()).toEqual([]);
});

test("a webhook that keeps failing is given up", async () => {
  const channel = Object.assign(await aWebhook(), { status: 500 });
  await setChannel(channel.url);
  await queue({ userIds: [] });

  for (let round = 0; round <= MAX_TRIES; round += 1) await deliverMuchLater();
  expect(channel.posts).toHaveLength(MAX_TRIES);
  expect(await outbox()).toEqual([]);
});

test("a mail server that says nothing holds up neither a run nor Slack", async () => {
  const silent = createServer();
  config().smtp = { ...mailbox.smtp, url: `smtp://${await listenOnLoopback(silent)}` };
  const connected = new Promise((resolve) => silent.once("connection", resolve));
  const channel = await aWebhook();
  await setChannel(channel.url);
  const { runId } = await aRunOutOfBudget(owner);
  const mailing = deliverNotices("email");
  const socket = await connected;

  await deliverNotices("slack");
  expect(channel.posts).toHaveLength(1);
  expect((await call(owner, "POST", `/runs/${runId}/cancel`)).status).toBe(204);
  expect(socket.destroyed).toBe(false);
  socket.destroy();
  await mailing;
});

test("workers that deliver at once send each notice once", async () => {
  for (let count = 0; count < 12; count += 1) await queue({ subject: `Notice ${count}` });
  await Promise.all([deliver(), deliver(), deliver()]);
  await deliver();

  expect(mails()).toHaveLength(12);
  expect(new Set(mails().map(({ subject }) => subject)).size).toBe(12);
});

test("what people write stays text in a mail's headers and in Slack", async () => {
  const channel = await aWebhook();
  await setChannel(channel.url);
  await queue({ subject: "<!channel>\r\nBcc: other@example.com", text: `<http://127.0.0.1|Open> ${"&".repeat(2000)}` });
  await deliver();

  const [{ to, subject, html, headers }] = mails();
  expect([to, subject, html, headers.has("bcc")]).toEqual([
    owner.email,
    "<!channel> Bcc: other@example.com",
    false,
    false,
  ]);
  const [{ text, blocks }] = channel.posts;
  expect(text).toBe("&lt;!channel&gt; Bcc: other@example.com");
  expect(blocks[0].text).toMatchObject({ type: "plain_text", text: expect.stringMatching(/^[^<>]{1,3000}$/) });
  expect(blocks[1].text.text).toBe(`<${config().url}/runs/1|Open in Proofline>`);
});

test("a webhook is stored encrypted and never read back", async () => {
  const { url } = await aWebhook();
  await setChannel(url);
  const { body } = await choose(owner, { slackWebhook: url });
  const stored = await inOrganisation(owner.orgId, (tx) =>
    Promise.all([tx.slackChannel.findMany(), tx.noticeChoice.findMany(), tx.auditEntry.findMany()]),
  );

  expect(body).toMatchObject({ hasOwnWebhook: true, hasChannelWebhook: true });
  expect(JSON.stringify([body, stored])).not.toContain("made-up-secret");
});

test("a private address is refused when it is set, and again when it is connected to", async () => {
  const channel = await aWebhook();
  await setChannel(channel.url);
  const { privateHosts } = config();
  onTestFinished(() => void (config().privateHosts = privateHosts));
  config().privateHosts = [];

  expect((await setChannel(channel.url)).body.error.message).toContain("is not a public address");
  await queue({ userIds: [] });
  await deliver();
  expect(channel.posts).toEqual([]);
  expect(await outbox()).toMatchObject([{ attempts: 1 }]);
});
