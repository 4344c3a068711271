import { beforeAll, describe, expect, test } from "vitest";
import { MAX_COMMENT_LENGTH, MAX_REVIEW_COMMENTS } from "@/lib/contracts/reviews";
import { repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { aMember, aPerson, aProject, aProvider } from "@/test/accounts";
import { commitFiles } from "@/test/repositories";
import { aStoredRun } from "@/test/stored-run";
import { call } from "@/test/web";

let owner, member;

beforeAll(async () => {
  owner = await aPerson("Owner");
  member = await aMember(owner.orgId, "member");
  await aProvider(owner);
});

const rows = (table, query) => inOrganisation(owner.orgId, (tx) => tx[table].findMany(query));
const refusal = ({ status, body }) => `${status} ${body.error.message}`;

function reviewing(id) {
  return {
    id,
    send: (review, by = member) => call(by, "POST", `/runs/${id}/reviews`, { verdict: "comment", ...review }),
    get: (path, by = owner) => call(by, "GET", `/runs/${id}${path}`),
    comments: async () => (await call(owner, "GET", `/runs/${id}/comments`)).body.comments,
  };
}

/** Two merged commits, and a candidate that never merged. */
async function aRunWithCommits() {
  const { id: projectId } = await aProject(owner);
  const repository = repositoryOf(owner.orgId, projectId);
  const base = await commitFiles(repository, { "a.js": "one\r\ntwo\r\n" });
  const first = await commitFiles(repository, { "a.js": "one\nsecond\n" }, base);
  const head = await commitFiles(repository, { "b.js": "b\n" }, first);
  const refused = await commitFiles(repository, { "key.txt": "hidden\n" }, head);
  const stored = await aStoredRun(owner.orgId, { projectId, baseCommit: base, headCommit: head });
  const on = (fields) => ({ kind: "line", path: "a.js", side: "new", line: 2, commit: head, ...fields });
  return { ...reviewing(stored.runId), add: stored.add, base, first, head, refused, on };
}

async function aStartedRun() {
  const project = await aProject(owner);
  return reviewing((await call(owner, "POST", `/projects/${project.id}/runs`, { brief: "Add search" })).body.id);
}

describe("the approval policy", () => {
  test("is changed part by part, even at once, names only members, and is audited", async () => {
    const project = await aProject(owner, "Guarded");
    const change = (approvals) => call(owner, "PATCH", `/projects/${project.id}`, { approvals });
    expect(project.approvals).toEqual({ required: 1, from: "members", starterCounts: true });

    await Promise.all([change({ required: 2 }), change({ from: [member.id] }), change({ starterCounts: false })]);
    expect(refusal(await change({ from: [(await aPerson()).id] }))).toMatch(/^400 .*only members/);
    expect((await change({ required: 0 })).status).toBe(400);

    expect((await change({})).body.approvals).toEqual({ required: 2, from: [member.id], starterCounts: false });
    expect(await rows("auditEntry", { where: { action: "project.policy" } })).toHaveLength(3);
  });
});

describe("comments", () => {
  test("keep their line's text from the repository, or their task by its key, and replies join the thread", async () => {
    const run = await aRunWithCommits();
    const { key } = await run.add("task");
    const comments = [
      { on: run.on({ text: "forged" }), text: "New" },
      { on: run.on({ side: "old", commit: run.base }), text: "Old" },
      { on: { kind: "task", key }, text: "Task" },
    ];
    expect((await run.send({ comments })).body).toEqual({ comments: [1, 2, 3] });
    for (const number of [1, 4])
      await run.send({ comments: [{ on: { kind: "comment", number }, text: "Yes" }] }, owner);

    expect(await run.comments()).toMatchObject([
      { anchor: { text: "second" }, author: { id: member.id }, replyTo: null, requested: false },
      { anchor: { text: "two" } },
      { anchor: { key, id: "T1", title: "Index" } },
      { anchor: { text: "second" }, author: { name: "Owner" }, replyTo: 1 },
      { replyTo: 1 },
    ]);
    expect((await run.get("/log")).body.events.map(({ type }) => type)).toEqual(["comments", "comments", "comments"]);
  });

  test("that are sent at once get numbers of their own", async () => {
    const run = await aRunWithCommits();
    const sent = await Promise.all(["a", "b", "c"].map((text) => run.send({ text })));
    expect(sent.flatMap(({ body }) => body.comments).sort()).toEqual([1, 2, 3]);
  });

  test("tell each mentioned member once, and never their author", async () => {
    const run = await aRunWithCommits();
    await run.send({ text: `@Owner and @${member.email}`, comments: [{ on: run.on(), text: "@owner, here" }] });

    expect(await rows("notice", { where: { runId: run.id } })).toMatchObject([
      { kind: "mention", userId: owner.id, text: expect.stringContaining("On a.js line 2: @owner, here") },
    ]);
  });

  test("are refused whole, with the cause, when one is out of place or past a limit", async () => {
    const run = await aRunWithCommits();
    const good = { on: run.on(), text: "Fine" };
    const beside = async (on, text = "Bad") => refusal(await run.send({ comments: [good, { on, text }] }));

    expect(await beside(run.on({ line: 3 }))).toMatch(/^400 a.js has no line 3/);
    expect(await beside(run.on({ path: "key.txt", line: 1, commit: run.refused }))).toMatch(/not a commit of this run/);
    expect(await beside({ kind: "task", key: "unknown" })).toMatch(/^400 .*task/);
    expect(await beside({ kind: "comment", number: 7 })).toMatch(/^400 .*no comment 7/);
    expect(await beside(run.on(), "x".repeat(MAX_COMMENT_LENGTH + 1))).toMatch(/^400 .*at most 4000/);
    expect(refusal(await run.send({ comments: Array(MAX_REVIEW_COMMENTS + 1).fill(good) }))).toMatch(/at most 50/);
    const long = Array(10).fill({ ...good, text: "x".repeat(MAX_COMMENT_LENGTH) });
    expect(refusal(await run.send({ verdict: "request_changes", comments: long }))).toMatch(/at most 30000/);
    expect(refusal(await run.send({}))).toMatch(/^400 .*Give a text/);
    expect(await run.comments()).toEqual([]);
  });
});

describe("a verdict", () => {
  test("that requests changes of a working run is a message to the lead, and is refused once it is cancelled", async () => {
    const run = await aStartedRun();
    await run.send({ verdict: "request_changes", text: "Use an index." });
    expect(await rows("message", { where: { runId: run.id } })).toMatchObject([
      { text: "Comment 1, on the whole run: Use an index.", comments: [1] },
    ]);

    await call(owner, "POST", `/runs/${run.id}/cancel`);
    expect((await run.send({ verdict: "request_changes", text: "@Owner, more." })).status).toBe(409);
    expect(await run.comments()).toMatchObject([{ requested: true }]);
    expect(await rows("notice", { where: { runId: run.id, kind: "mention" } })).toEqual([]);
  });

  test("answers only a checkpoint of its own run", async () => {
    const [run, other] = [await aRunWithCommits(), await aRunWithCommits()];
    const { id: checkpointId } = await other.add("checkpoint");
    expect((await run.send({ verdict: "approve", checkpointId })).status).toBe(404);
    expect(refusal(await run.send({ verdict: "approve" }))).toMatch(/^400 checkpointId/);
  });

  test("cannot redirect the demo, which still takes comments", async () => {
    const demo = reviewing((await call(owner, "POST", `/orgs/${owner.orgId}/demo`)).body.id);
    expect(refusal(await demo.send({ verdict: "request_changes", text: "Start again." }))).toMatch(/^409 The demo/);
    expect((await demo.send({ text: "Nice." })).body).toEqual({ comments: [1] });
  });
});

describe("changes", () => {
  test("are a checkpoint's, or those since a commit of the run, and never since another commit", async () => {
    const run = await aRunWithCommits();
    const { id } = await run.add("checkpoint", { commits: { from: run.base, to: run.first } });
    const paths = async (query) => (await run.get(`/changes?${query}`)).body.files.map(({ path }) => path);

    expect([await paths(`checkpoint=${id}`), await paths(`since=${run.first}`)]).toEqual([["a.js"], ["b.js"]]);
    expect(refusal(await run.get(`/changes?since=${run.refused}`))).toMatch(/^400 .*not a commit of this run/);
    expect((await run.get("/changes?since=main")).status).toBe(400);
  });

  test("remember each person's look before this one, however often they look again", async () => {
    const run = await aRunWithCommits();
    const look = async (by, commit) => (await call(by, "PUT", `/runs/${run.id}/look`, { commit })).body;
    await look(member, run.first);
    await look(member, run.head);

    expect(await look(member, run.head)).toEqual({ commit: run.head, previous: run.first });
    expect(await look(owner, run.head)).toEqual({ commit: run.head, previous: null });
    expect((await look(owner, run.refused)).error.code).toBe("invalid");
  });
});
