import { afterAll, expect, test } from "vitest";
import { branchHead } from "@/lib/git/branches";
import { repositoryOf } from "@/lib/git/repository";
import { git } from "@/lib/git/run-git";
import { startRun } from "@/lib/operations/runs/start-run";
import { config } from "@/lib/platform/config";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { closeQueues, consumePhases } from "@/lib/platform/queue";
import { redis } from "@/lib/platform/redis";
import { aPerson, aProject, aProvider } from "@/test/accounts";
import { applyInput } from "./apply-input";
import { claimPhase, recordOutcome, renewLease } from "./leases";
import { authoriseRequest, recordRequest } from "./spending";
import { sweep } from "./sweeper";

afterAll(closeQueues);

const TRIAGED = { type: "finished", result: { complexity: "simple", reasoning: "NUL \0 and half an emoji \ud83d" } };
const MODEL = { vendor: "anthropic", model: "a-model", price: { input: 1, output: 1 }, custom: true };
const tokens = (input) => ({ input, cacheRead: 0, cacheWrite: 0, output: 0 });

/** No worker runs here: the tests play its part. */
async function aQueuedRun(request = {}, given?) {
  const person = given ?? (await aPerson());
  const { orgId } = person;
  await aProvider(person);
  const project = await aProject(person);
  const view = await startRun(person, project.id, { brief: "Add search.", ...request });
  const query = (work) => inOrganisation(orgId, work);
  return {
    person,
    view,
    query,
    repository: repositoryOf(orgId, project.id),
    phase: (kind) => query((tx) => tx.phase.findFirstOrThrow({ where: { runId: view.id, kind } })),
    row: () => query((tx) => tx.run.findUniqueOrThrow({ where: { id: view.id } })),
    command: (type, fields = {}) =>
      applyInput(orgId, view.id, { type, by: { id: person.id, name: person.name }, ...fields }),
    expire: ({ phaseId }) =>
      query((tx) => tx.phase.update({ where: { id: phaseId }, data: { leaseExpiresAt: new Date(Date.now() - 1) } })),
  };
}

const claim = async (run, kind = "triage") => claimPhase((await run.phase(kind)).id);

test("a job that comes twice is claimed once, and its outcome counts once", async () => {
  const run = await aQueuedRun();
  const leases = (await Promise.all([claim(run), claim(run), claim(run)])).filter(Boolean);
  expect(leases).toHaveLength(1);
  expect((await Promise.all([1, 2].map(() => recordOutcome(leases[0], TRIAGED)))).sort()).toEqual([
    "recorded",
    "stale",
  ]);
  expect([(await run.row()).stage, await claim(run)]).toEqual(["interview", null]);
});

test("once another worker has claimed the phase, the first can neither renew, spend nor report", async () => {
  const run = await aQueuedRun();
  const stale = await claim(run);
  await sweep();
  expect(await renewLease(stale)).toBe("go_on");
  await run.expire(stale);
  await sweep();
  const current = await claim(run);

  expect(await renewLease(stale)).toBe("stale");
  expect(await authoriseRequest({ lease: stale, role: "triage", model: MODEL, billed: true }, tokens(1))).toEqual({
    allowed: false,
    why: { type: "stopped" },
  });
  expect([await recordOutcome(stale, TRIAGED), await recordOutcome(current, TRIAGED)]).toEqual(["stale", "recorded"]);
});

test("a worker reads its order when it renews: a pause asks it to stop, and a cancel takes the phase away", async () => {
  const run = await aQueuedRun();
  const lease = await claim(run);
  await run.command("run.pause", { when: "now" });
  expect(await renewLease(lease)).toBe("stop");
  await run.command("run.cancel");
  expect([await renewLease(lease), await recordOutcome(lease, TRIAGED)]).toEqual(["stale", "stale"]);
});

test("an organisation's cap refuses a claim until a slot is free, and holds up neither its lead nor anybody else", async () => {
  const first = await aQueuedRun();
  const runs = [first];
  while (runs.length <= config().organisationSessions) runs.push(await aQueuedRun({}, first.person));
  const leases = await Promise.all(runs.map((run) => claim(run)));
  const refused = runs.filter((_, index) => !leases[index]);
  expect(refused).toHaveLength(1);

  await refused[0].command("message.send", { id: `message-${first.view.id}`, text: "Hello?" });
  expect([await claim(refused[0], "lead"), await claim(await aQueuedRun())]).not.toContain(null);
  await recordOutcome(leases.find(Boolean), TRIAGED);
  expect(await claim(refused[0])).not.toBeNull();
});

test("the sweeper makes up for a wiped Redis, a branch that was not moved, and a timer", async () => {
  const run = await aQueuedRun();
  const interruption = {
    type: "provider",
    cause: "rate_limit",
    vendor: "anthropic",
    detail: "Slow down.",
    retryAt: Date.now() + 3_600_000,
  };
  await recordOutcome(await claim(run), { type: "interrupted", interruption, snapshot: null });
  await sweep();
  expect((await run.row()).status).toBe("paused");

  await git(run.repository, ["update-ref", "-d", `refs/heads/${run.view.branch}`]);
  await run.query(async (tx) => {
    await tx.run.update({
      where: { id: run.view.id },
      data: { branchCommit: null, providerWait: { until: 0, reason: "Waiting." } },
    });
    await tx.timer.updateMany({ where: { runId: run.view.id }, data: { dueAt: new Date(0) } });
  });
  await sweep();
  expect([(await run.row()).status, await branchHead(run.repository, run.view.branch)]).toEqual([
    "running",
    run.view.headCommit,
  ]);

  await redis().flushall();
  await sweep();
  const delivered = [];
  const consumer = consumePhases("sessions", 4, async (phaseId) => void delivered.push(phaseId));
  await expect.poll(() => delivered, { timeout: 30_000 }).toContain((await run.phase("triage")).id);
  await consumer.close();
});

test("a request is charged its estimate before it leaves, and the provider's count replaces that", async () => {
  const run = await aQueuedRun({ budget: { usd: 2 } });
  const spender = { lease: await claim(run), role: "triage", model: MODEL, billed: true };
  const { requestId } = await authoriseRequest(spender, tokens(3_000_000));
  expect(await authoriseRequest(spender, tokens(1))).toEqual({
    allowed: false,
    why: { type: "budget", scope: "run", spent: "usd", limit: 2 },
  });
  expect(await recordRequest(spender, requestId, tokens(1_000_000), false)).toMatchObject({
    usd: 1,
    tokens: 1_000_000,
  });
  expect(await authoriseRequest(spender, tokens(1))).toMatchObject({ allowed: true });
});

test("a month's budget counts what every run was billed, and a refused request is not charged", async () => {
  const person = await aPerson();
  const [first, second] = [await aQueuedRun({ budget: { tokens: 100 } }, person), await aQueuedRun({}, person)];
  const limit = (data) => first.query((tx) => tx.organisation.update({ where: { id: person.orgId }, data }));
  const [one, other] = [await claim(first), await claim(second)];
  const ask = (lease, billed = true) => authoriseRequest({ lease, role: "triage", model: MODEL, billed }, tokens(100));

  await limit({ monthlyBudgetTokens: 100 });
  expect(await ask(one)).toMatchObject({ allowed: true });
  expect((await ask(one)).why).toEqual({ type: "budget", scope: "run", spent: "tokens", limit: 100 });
  expect((await ask(other)).why).toEqual({ type: "budget", scope: "organisation", spent: "tokens", limit: 100 });
  await limit({ monthlyBudgetTokens: null, monthlyBudgetUsd: 0.00005 });
  expect((await ask(other)).why).toEqual({ type: "budget", scope: "organisation", spent: "usd", limit: 0.00005 });
  expect(await ask(other, false)).toMatchObject({ allowed: true });
  expect(await first.query((tx) => tx.modelRequest.count())).toBe(2);
});

test("commands that arrive together are all kept, and one that is refused leaves nothing", async () => {
  const run = await aQueuedRun();
  const send = (index) => run.command("message.send", { id: `${run.view.id}-message-${index}`, text: "Hello." });
  const results = await Promise.allSettled(Array.from({ length: 22 }, (_, index) => send(index)));
  expect(results.filter(({ status }) => status === "rejected").map(({ reason }) => reason.code)).toEqual([
    "rate_limited",
    "rate_limited",
  ]);
  expect(await run.query((tx) => tx.message.count({ where: { runId: run.view.id } }))).toBe(20);
});
