import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue, Worker } from "bullmq";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { applyInput } from "@/lib/engine/apply-input";
import { checkHealth } from "@/lib/engine/health";
import { sweep } from "@/lib/engine/sweeper";
import { startWorker } from "@/lib/phases/start-worker";
import { LONGEST_DELAY_MS } from "@/lib/platform/back-off";
import { config } from "@/lib/platform/config";
import { acrossOrganisations, inOrganisation } from "@/lib/platform/database/transactions";
import { log } from "@/lib/platform/log";
import { closeQueues } from "@/lib/platform/queue";
import { closeRedis, newRedis } from "@/lib/platform/redis";
import { after, answer } from "@/lib/scripted-model/steps";
import { redisUrl, startRedis } from "@/scripts/services/redis";
import { freePort } from "@/scripts/support/ports";
import { until } from "@/scripts/support/until";
import { startRelay } from "../relay";
import { aLatch, aRun } from "../runs/harness";
import { handle } from "../web";
import { asOwner, expireLeases } from "./worker-process";

const database = await startRelay(process.env.DATABASE_URL);
const redisServer = { port: await freePort(), password: "made-up" };
let redis = await startRedis(redisServer);
Object.assign(process.env, {
  DATABASE_URL: database.url,
  REDIS_URL: redisUrl(redisServer),
  PROOFLINE_DATABASE_CONNECTIONS: "2",
});

afterAll(async () => {
  await closeQueues();
  await closeRedis();
  await redis.stop();
  database.stop();
});

function stopDatabase() {
  database.goDown();
  onTestFinished(database.comeBack);
}

async function aWorker() {
  const worker = await startWorker();
  onTestFinished(worker.drain);
  await until("health", async () => (await checkHealth()).ok);
  return worker;
}

/** Its triage is answered once `answered` opens, and the step after that never is. */
async function aWaitingRun() {
  const answered = aLatch();
  const triaged = answer({ complexity: "simple", reasoning: "Small." });
  const model = { triage: () => [after(answered.opened, triaged)], gather: () => [after(aLatch().opened, triaged)] };
  return { ...(await aRun({ vendors: ["openai"], model })), answered };
}

async function anOpenStream({ id, person }) {
  const headers = { authorization: `Bearer ${person.token}` };
  const { body } = await handle(new Request(`${config().url}/api/v1/runs/${id}/events`, { headers }));
  const leaving = new AbortController();
  onTestFinished(() => leaving.abort());
  let text = "";
  const sink = new WritableStream({ write: (chunk) => void (text += chunk) });
  body
    .pipeThrough(new TextDecoderStream())
    .pipeTo(sink, { signal: leaving.signal })
    .catch(() => {});
  return () => [...text.matchAll(/^id: (\d+)$/gm)].map(([, seq]) => Number(seq));
}

test("while Postgres is away every loop backs off and errors are counted; then work and streams go on by themselves", async () => {
  const run = await aWaitingRun();
  await run.post("pause");
  await aWorker();
  const heard = await anOpenStream(run);
  await until("the run to rest", async () => (await run.events()).some(({ type }) => type === "phase.held"));
  const [warn, error] = [vi.spyOn(log, "warn"), vi.spyOn(log, "error")];
  onTestFinished(() => vi.restoreAllMocks());
  const sweepers = () => warn.mock.calls.filter(([, message]) => message === "The sweeper cannot work");

  stopDatabase();
  // A busy machine only tries less often, so this is no race.
  await sleep(3 * LONGEST_DELAY_MS);
  const soFar = database.refused;
  await sleep(LONGEST_DELAY_MS);
  const loops = warn.mock.calls.length;
  expect(sweepers()).toHaveLength(1);
  expect(loops).toBeLessThan(12);
  expect(database.refused - soFar, "about one try for each loop that has warned").toBeLessThanOrEqual(2 * loops);
  expect(error).not.toHaveBeenCalled();

  const now = Date.now;
  const aMinuteOn = vi.spyOn(Date, "now").mockImplementation(() => now() + 60_000);
  await until("a second line", () => sweepers().length === 2);
  aMinuteOn.mockRestore();
  expect(sweepers()[1][0].count).toBeGreaterThan(1);

  database.comeBack();
  await run.post("resume");
  await run.reaches("triage");
  const stored = (await run.events()).length;
  await until("the stream", () => heard().length >= stored);
  expect(heard()).toEqual(heard().map((_, index) => index + 1));
});

test("an answer that comes during an outage longer than its lease is kept, and charged exactly", async () => {
  const run = await aWaitingRun();
  await aWorker();
  await run.reaches("triage");

  stopDatabase();
  await expireLeases();
  run.answered.open();
  await until("many refusals", () => database.refused > 20);
  database.comeBack();

  await run.reaches("gather");
  expect(run.model.sessions("triage")).toHaveLength(1);
  expect(
    await asOwner(`SELECT estimated FROM "ModelRequest" WHERE "runId" = $1 AND role = 'triage'`, [run.id]),
  ).toEqual([{ estimated: false }]);
});

test("without Redis health fails, and a phase that was queued meanwhile runs once it is back, empty", async () => {
  const worker = await aWorker();
  await redis.stop();
  await until("the worker to withdraw", async () => !(await checkHealth()).worker);
  expect(worker.isTakingWork()).toBe(false);
  const run = await aWaitingRun();

  redis = await startRedis(redisServer);

  await run.reaches("triage");
  await until("health", async () => (await checkHealth()).ok);
});

test("a failed job under a queued phase's id does not keep the phase from running", async () => {
  const run = await aWaitingRun();
  const [{ id }] = await asOwner(`SELECT id FROM "Phase" WHERE "runId" = $1`, [run.id]);
  const connection = newRedis({ maxRetriesPerRequest: null });
  await connection.flushall();
  const queue = new Queue("phases-sessions", { connection });
  const failing = new Worker(queue.name, () => Promise.reject(new Error("It failed.")), { connection });
  await Promise.all([once(failing, "failed"), queue.add("phase", { phaseId: id }, { jobId: id })]);
  await failing.close();
  expect(await queue.getJobState(id)).toBe("failed");
  await queue.close();
  connection.disconnect();

  await aWorker();

  await run.reaches("triage");
});

test("a pool of two serves 50 commands of two tenants among the sweeper's queries, and one that throws leaves nothing", async () => {
  const runs = [await aWaitingRun(), await aWaitingRun()];
  const raise = ({ id, person }, usd) =>
    applyInput(person.orgId, id, { type: "run.budget", by: person, budget: { usd } });
  const throwing = ({ id, person }) =>
    inOrganisation(person.orgId, async (tx) => {
      await tx.run.update({ where: { id }, data: { title: "Half done" } });
      throw new Error("After the first write.");
    });

  const commands = Array.from({ length: 50 }, (_, index) => {
    const run = runs[index % 2];
    const command = index === 20 ? throwing(run) : raise(run, 100 + index);
    return Promise.all([command, index % 5 === 0 && sweep()]);
  });
  const failures = (await Promise.allSettled(commands)).flatMap(({ reason }) => reason?.message ?? []);

  expect(failures).toEqual(["After the first write."]);
  expect((await runs[0].get()).title).not.toBe("Half done");
  const budgetsOf = async (run) =>
    (await run.events()).flatMap(({ type, usd }) => (type === "run.budget" ? usd % 2 : []));
  expect(await Promise.all(runs.map(budgetsOf))).toEqual([Array(24).fill(0), Array(25).fill(1)]);

  // Both connections have served tenants and the sweeper, and neither remembers it.
  const seenBy = (orgId) => inOrganisation(orgId, (tx) => tx.run.count());
  expect(await Promise.all([seenBy(""), seenBy(""), seenBy(runs[0].person.orgId)])).toEqual([0, 0, 1]);
  const connections = await acrossOrganisations(
    (tx) =>
      tx.$queryRaw`SELECT pid FROM pg_stat_activity WHERE usename = current_user AND datname = current_database()`,
  );
  expect(connections).toHaveLength(2);
});
