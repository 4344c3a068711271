// Runs the production build, which `npm test` makes first.
import { spawn } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { git } from "@/lib/git/run-git";
import { startScriptedModel } from "@/lib/scripted-model";
import { after, narrating, say, write } from "@/lib/scripted-model/steps";
import { wrongCharges } from "@/scripts/chaos/charges";
import { startCluster, stopCluster } from "@/scripts/chaos/cluster";
import { driveRun } from "@/scripts/chaos/drive-run";
import { checkInvariants } from "@/scripts/chaos/invariants";
import { READ_LEASES, recoveries } from "@/scripts/chaos/lease-history";
import { OUTPUT_TOKENS, STEP_BUILDER, withSerialCosts } from "@/scripts/chaos/model";
import { readChaosOptions } from "@/scripts/chaos/options";
import { reportOn } from "@/scripts/chaos/report";
import { runChaos } from "@/scripts/chaos/run-chaos";
import { FAULT_KINDS, scheduleOf } from "@/scripts/chaos/schedule";
import { signUpTenant } from "@/scripts/chaos/tenant";
import { until } from "@/scripts/support/until";
import { aLatch } from "../runs/harness";
import { makeFolder, removeFolder } from "../setup/folders";

test("a seed gives one schedule, which opens with each kind of fault once", () => {
  expect(scheduleOf(7, 200)).toEqual(scheduleOf(7, 200));
  expect(scheduleOf(7, 200)).not.toEqual(scheduleOf(8, 200));
  expect(
    scheduleOf(7, FAULT_KINDS.length)
      .map(({ kind }) => kind)
      .sort(),
  ).toEqual(FAULT_KINDS.toSorted());
});

test("there are 200 faults unless a flag says otherwise, and a bad flag is named", () => {
  expect(readChaosOptions(["--seed", "3"])).toEqual({ faults: 200, seed: 3 });
  expect(() => readChaosOptions(["--faults", "many"])).toThrow(/^--faults must be a whole number.*\nUsage/);
});

test("a recovery lasts from the worker's death to the run's next claim", () => {
  const at = (seconds) => new Date(seconds * 1000);
  const lease = (runId, ...times) => {
    const [claimedAt, expiresAt, releasedAt] = times.map(at);
    return { runId, worker: "one", claimedAt, expiresAt, releasedAt };
  };
  const leases = [lease("a", 0, 20, 21), lease("b", 22, 37, 23), lease("a", 40, 55, 41)];

  expect(recoveries(leases, [{ worker: "one", at: at(8) }])).toEqual([32]);
});

test("an estimate may stand for a request that was cut off, but not beside or instead of every count", () => {
  const counts = [1, 2, 3].map((serial) => ({ serial, estimated: false, tokens: 0 }));
  const estimates = counts.map((charge) => ({ ...charge, estimated: true }));
  const judge = (charges) => wrongCharges(charges, { served: [1, 2, 3], sessions: 2, shown: 0 });

  expect(judge([estimates[0], ...counts.slice(1)])).toEqual([]);
  expect(judge(counts.slice(1))).toEqual([expect.stringContaining("not charged")]);
  expect(judge(estimates)).toEqual(["3 estimates stand, of only 2 sessions."]);
  expect(judge([...counts, ...estimates])).toEqual(["3 estimates stand, of only 2 sessions."]);
});

describe("two web processes and two workers that share only Postgres, Redis and the repository store", () => {
  const folder = makeFolder();
  const schedule = scheduleOf(1, FAULT_KINDS.length);
  const NOTE = "Half of the step is in my notes.";
  let cluster, model, tenant, movedRun, result;

  const broken = async (changes = {}) =>
    Object.entries(await checkInvariants({ ...result, ...changes })).flatMap(([name, breaches]) =>
      breaches.length > 0 ? name : [],
    );

  beforeAll(async () => {
    cluster = await startCluster(folder);
    const executor = (session) =>
      session.task === "T1" && session.nth === 0
        ? [narrating(NOTE, write({ "notes.txt": "Half.\n" })), after(aLatch().opened, say("Never."))]
        : STEP_BUILDER.executor(session);
    model = await startScriptedModel(withSerialCosts({ ...STEP_BUILDER, executor }));
    tenant = await signUpTenant(cluster, model);
  });

  afterAll(async () => {
    await stopCluster(cluster);
    await model.stop();
    removeFolder(folder);
  });

  const repositoryOf = ({ orgId, project }) => ({ path: join(cluster.repositoryDir, orgId, `${project.id}.git`) });

  test("SIGTERM hands a session to the other worker, with its files and its conversation", async () => {
    const driven = driveRun(tenant, "solo", new AbortController().signal);
    await until("the executor's second turn", () => model.sessions("executor", "T1")[0]?.turns === 2);
    const [{ id }] = await cluster.query(`SELECT id FROM "Phase" WHERE kind = 'execute' AND "taskId" = 'T1'`);
    const holders = async () =>
      (await cluster.query(READ_LEASES)).flatMap(({ phaseId, worker }) => (phaseId === id ? worker : []));
    const [holder] = await holders();
    const drained = cluster.workers.find(({ name }) => name === holder);

    await drained.stop();
    movedRun = await driven;
    await drained.start();

    const { view } = movedRun;
    expect(await holders()).toEqual([holder, cluster.workers.find((other) => other !== drained).name]);
    expect(recoveries(await cluster.query(READ_LEASES), []), "no lease had to run out").toEqual([]);
    expect(model.sessions("executor", "T1")[1].prompt).toContain(NOTE);
    expect(await git(repositoryOf(view), ["show", `${view.headCommit}:notes.txt`])).toBe("Half.");
  });

  test("runs of all three workflows come through each kind of fault", async () => {
    result = await runChaos({ cluster, model, tenants: [tenant], schedule });
    result.runs.push(movedRun);

    expect(await broken(), (await reportOn(result, schedule)).text).toEqual([]);
    expect(result.recoveries.length, "some faults hit work").toBeGreaterThan(0);
  });

  test("each invariant is seen to break when it is broken", async () => {
    const { view, heard } = movedRun;
    const withRun = (changes) => ({ runs: [...result.runs.slice(0, -1), { ...movedRun, ...changes }] });
    const ended = heard.find(({ type }) => type === "phase.ended");
    const STREAM = "No stream has a gap or a repeat";

    expect(await broken(withRun({ view: { ...view, status: "waiting" } }))).toEqual(["Every run is verified"]);
    expect(await broken(withRun({ heard: heard.toSpliced(5, 1) }))).toEqual([STREAM]);
    expect(await broken(withRun({ heard: [...heard, ended] }))).toEqual(["No recorded phase runs again", STREAM]);
    expect(await broken({ runs: result.runs.slice(1) })).toContain("No run is started twice");
    expect((await reportOn({ ...result, recoveries: [31] }, schedule)).held).toBe(false);

    const repository = repositoryOf(view);
    const again = [
      "commit-tree",
      `${view.headCommit}^{tree}`,
      "-p",
      view.headCommit,
      "-m",
      "Again\n\nProofline-Task: T1",
    ];
    await git(repository, ["update-ref", `refs/heads/${view.branch}`, await git(repository, again)]);
    await cluster.query(`
      CREATE TEMPORARY TABLE twice AS SELECT * FROM "ModelRequest" WHERE "outputTokens" = ${OUTPUT_TOKENS} LIMIT 1;
      UPDATE twice SET id = 'twice';
      INSERT INTO "ModelRequest" SELECT * FROM twice`);
    const stray = spawn("sleep", ["600"], { env: { PATH: `${process.env.PATH}:${folder}` } });
    onTestFinished(() => void stray.kill());
    mkdirSync(join(cluster.workers[0].dataDir, "sessions/left"));
    process.kill(cluster.webs[0].pid, "SIGKILL");
    await until("the web process to end", () => cluster.webs[0].pid === undefined);

    expect(await checkInvariants(result)).toMatchObject({
      "Each task is merged exactly once": [expect.stringContaining("has [T1,T1,T2] for [T1,T2]")],
      "Spend is counted once": [expect.stringContaining("more often than it was made"), expect.any(String)],
      "No process is left": [`${stray.pid} sleep 600 `],
      "No session directory is left": [expect.stringContaining("sessions/left")],
      "No process ends by itself": ["web-1 ended with SIGKILL."],
    });
  });
});
