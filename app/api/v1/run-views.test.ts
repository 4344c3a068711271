import { beforeEach, expect, test } from "vitest";
import { historyViewSchema, proofViewSchema } from "@/lib/contracts/run-records";
import { runSummarySchema, runViewSchema } from "@/lib/contracts/runs";
import { commitTree } from "@/lib/git/commits";
import { baseForRun } from "@/lib/git/pins";
import { repositoryOf } from "@/lib/git/repository";
import { git } from "@/lib/git/run-git";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { aPerson, aProject } from "@/test/accounts";
import { append, notices, upTo } from "@/test/event-log";
import { aStoredRun } from "@/test/stored-run";
import { call } from "@/test/web";

let owner, run;
beforeEach(async () => {
  owner = await aPerson();
  run = await aStoredRun(owner.orgId);
});

const get = (path = "") => call(owner, "GET", `/runs/${run.runId}${path}`);
const read = async (path) => (await get(path)).body;
const idsOf = (items) => items.map((item) => item.id);
const second = (number) => new Date(number * 1000);

test("the run shows its current plan, and nothing that is the engine's own", async () => {
  const dropped = await run.add("task", { id: "T1", status: "dropped" });
  await run.add("task", { id: "T2", position: 1 });
  const current = await run.add("task", { id: "T1", status: "active", attempts: 2 });
  await run.add("attempt", { taskKey: dropped.key, status: "abandoned" });
  const candidate = { commit: "b".repeat(40), tree: "c".repeat(40), files: [], leftOut: [".env"] };
  await run.add("attempt", { taskKey: current.key, number: 2, step: "cleared", candidate, startedAt: second(2) });
  await run.add("attempt", { taskKey: current.key, status: "failed", step: "executed", startedAt: second(1) });
  await run.add("criterion");
  await run.add("checkpoint");
  await run.add("message", { from: "user", author: { id: owner.id, name: "Asker" }, status: "queued" });
  await run.add("modelRequest");
  await append(run, notices(3));

  const view = await read();

  expect(runViewSchema.parse(view)).toEqual(view);
  expect(view).toMatchObject({
    tasks: [
      {
        id: "T1",
        history: [
          { number: 1, step: "review", leftOut: [] },
          { number: 2, step: "checks", leftOut: [".env"] },
        ],
      },
      { id: "T2", history: [] },
    ],
    criteria: [{ id: "C1", verdict: "pending" }],
    checkpoints: [{ form: "approval", status: "open" }],
    messages: [{ author: "Asker" }],
    usage: { tokens: 1111, usd: 0.25, estimated: false },
    lastSeq: 3,
  });
});

test("a list sums up each run, newest first", async () => {
  const { orgId, projectId } = run;
  const old = await aStoredRun(orgId, { projectId, status: "waiting", createdAt: second(0) });
  for (const status of ["done", "skipped", "pending", "dropped"]) await old.add("task", { status });
  await old.add("criterion", { verdict: "pass" });
  const open = await old.add("checkpoint");
  await old.add("checkpoint", { status: "closed" });
  const finished = [];
  for (const at of upTo(2).map(second)) {
    finished.unshift((await aStoredRun(orgId, { status: "verified", createdAt: at, endedAt: at })).runId);
  }

  const { runs } = (await call(owner, "GET", `/orgs/${orgId}/runs`)).body;

  expect(idsOf(runs)).toEqual([run.runId, ...finished, old.runId]);
  expect(runSummarySchema.parse(runs.at(-1))).toEqual(runs.at(-1));
  expect(runs.at(-1)).toMatchObject({
    tasks: { finished: 2, total: 3 },
    verdicts: ["pass"],
    openCheckpoints: [{ id: open.id }],
  });
  expect(idsOf((await call(owner, "GET", `/projects/${projectId}/runs`)).body.runs)).toEqual([run.runId, old.runId]);
});

test("evidence and decisions of one moment keep their order, and output is read only on request", async () => {
  const ids = [9, 10, 11].map((serial) => `${run.runId}-${serial}`);
  for (const id of ids.toReversed()) {
    await run.add("evidence", { id, at: second(1) });
    await run.add("decision", { id, at: second(1) });
  }
  await run.add("criteriaFile");

  const proof = await read("/proof");

  expect(proofViewSchema.parse(proof)).toEqual(proof);
  expect(idsOf(proof.evidence)).toEqual(ids);
  expect(proof.files).toEqual([{ path: "search.sh", content: "true", overlay: false }]);
  expect(idsOf((await read("/history")).decisions)).toEqual(ids);
  expect(await read(`/evidence/${ids[0]}`)).toEqual({ ...proof.evidence[0], output: "ok\n", report: null });
});

test("a phase shows whether a worker has it, its latest model, its own spending and its sessions", async () => {
  const agent = { role: "executor", tier: "fast", vendor: "anthropic" };
  const { id: phaseId } = await run.add("phase", { kind: "execute", agent, leaseToken: "t", queuedAt: second(1) });
  await run.add("phase", { queuedAt: second(2) });
  await run.add("phase", { state: "held", queuedAt: second(3) });
  for (const charged of [phaseId, phaseId, "another"]) await run.add("modelRequest", { phaseId: charged });
  for (const during of [phaseId, "another"]) await run.add("evidence", { phaseId: during });
  const session = { orgId: run.orgId, phaseId, role: "executor", vendor: "anthropic", prompt: "Build it" };
  const data = [2, 1].map((n) => ({ ...session, id: `session-${n}`, model: `model-${n}`, startedAt: second(n) }));
  await inOrganisation(run.orgId, (tx) => tx.session.createMany({ data }));

  const history = await read("/history");

  expect(historyViewSchema.parse(history)).toEqual(history);
  expect(history.phases).toMatchObject([
    { status: "running", role: "executor", model: "model-2", usage: { tokens: 2222, usd: 0.5 } },
    { status: "queued", role: null, model: null, usage: { tokens: 0, usd: 0 } },
    { status: "held" },
  ]);
  expect(await read(`/phases/${phaseId}`)).toMatchObject({
    sessions: [{ model: "model-1", prompt: "Build it" }, { model: "model-2" }],
    evidence: [{ phaseId }],
  });
});

test("plans are listed by version", async () => {
  await run.add("plan", { version: 2, reason: "The index was too slow" });
  await run.add("plan");

  expect((await read("/plans")).plans).toMatchObject([
    { version: 1 },
    { version: 2, reason: "The index was too slow" },
  ]);
});

test("changes are those of the whole run, or of one task that has merged", async () => {
  const { id: projectId } = await aProject(owner);
  const repository = repositoryOf(owner.orgId, projectId);
  const blob = await git(repository, ["hash-object", "-w", "--stdin"], { input: "text\n" });
  async function commitWith(parent, names) {
    const input = names.map((name) => `100644 blob ${blob}\t${name}\n`).join("");
    const tree = await git(repository, ["mktree"], { input });
    return commitTree(repository, { tree, parents: [parent], message: "Add a file" });
  }
  const baseCommit = await baseForRun(repository);
  const first = await commitWith(baseCommit, ["a.txt"]);
  const headCommit = await commitWith(first, ["a.txt", "b.txt"]);
  run = await aStoredRun(owner.orgId, { projectId, baseCommit, headCommit });
  await run.add("task", { id: "T2", status: "done", commit: headCommit });
  await run.add("task", { id: "T3" });

  expect(await read("/changes")).toMatchObject({ from: baseCommit, files: [{ path: "a.txt" }, { path: "b.txt" }] });
  expect(await read("/changes?task=T2")).toMatchObject({ from: first, to: headCommit, files: [{ path: "b.txt" }] });
  expect((await get("/changes?task=T3")).status).toBe(409);
  expect((await get("/changes?task=T4")).status).toBe(404);
});
