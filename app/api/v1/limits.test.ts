import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { claimPhase } from "@/lib/engine/leases";
import { applyRetention } from "@/lib/engine/retention/apply-retention";
import { measureWhatGrew } from "@/lib/engine/storage";
import { claimInTurn } from "@/lib/engine/turns";
import { cacheOf } from "@/lib/environments/cache-folder";
import { removeUnusedCaches } from "@/lib/phases/clean-up/local-caches";
import { config } from "@/lib/platform/config";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";
import { closeQueues, consumePhases, enqueuePhase } from "@/lib/platform/queue";
import { redis } from "@/lib/platform/redis";
import { aMember, aPerson, aProject, aProvider } from "@/test/accounts";
import { append, notices, storedEvents, upTo } from "@/test/event-log";
import { MB, withSettings } from "@/test/limits";
import { scratchFolder } from "@/test/loopback";
import { aBareOrganisation, aStoredRun } from "@/test/stored-run";
import { call, handle, startWeb } from "@/test/web";

vi.hoisted(() => vi.stubEnv("PROOFLINE_REQUESTS_PER_MINUTE", "30"));
afterAll(closeQueues);

const NEVER = new AbortController().signal;
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);
const refusal = (status, words) => ({ status, body: { error: { message: expect.stringContaining(words) } } });
const limitsOf = async (person) => (await call(person, "GET", `/orgs/${person.orgId}/limits`)).body;
const stream = (person, runId, query = "") =>
  handle(
    new Request(`${config().url}/api/v1/runs/${runId}/events${query}`, {
      headers: { authorization: `Bearer ${person.token}` },
    }),
  );

describe("a request", () => {
  test("past a person's rate is refused with the limit and a time, and a colleague's is not", async () => {
    // Until Redis is connected, the process counts by itself.
    await redis().ping();
    const person = await aPerson();
    const answers = await Promise.all(upTo(31).map(() => call(person, "GET", "/me")));
    const refused = answers.filter(({ status }) => status !== 200);

    expect(refused).toMatchObject([refusal(429, "limit of 30 requests a minute")]);
    expect(Number(refused[0].headers.get("retry-after"))).toBeGreaterThan(0);
    expect((await call(await aMember(person.orgId, "viewer"), "GET", "/me")).status).toBe(200);
  });

  test("may nest 64 levels deep, and brackets in its text do not count", async () => {
    const person = await aPerson();
    const send = (depth, name = "A") =>
      call(person, "POST", "/orgs", `{"name":${JSON.stringify(name)},"a":${"[".repeat(depth)}${"]".repeat(depth)}}`);

    expect((await send(63, '\\"[{')).status).not.toBe(413);
    for (const depth of [64, 500_000]) expect(await send(depth)).toMatchObject(refusal(413, "at most 64 levels"));
  });
});

describe("an organisation", () => {
  test("has its streams counted over all live web processes, and one that closes makes room", async () => {
    withSettings(config().limits, { streams: 3 });
    const [person, stranger] = [await aPerson(), await aPerson()];
    const [run, theirs] = [await aStoredRun(person.orgId), await aStoredRun(stranger.orgId)];
    await redis().hset(`streams:${person.orgId}`, { live: `2 ${Date.now()}`, killed: `9 ${Date.now() - 60_000}` });

    const answers = await Promise.all([stream(person, run.runId), stream(person, run.runId)]);
    const [open, refused] = answers.toSorted((a, b) => a.status - b.status);
    expect({ status: refused.status, body: await refused.json() }).toMatchObject(refusal(429, "3 open streams"));
    expect((await limitsOf(person)).streams).toEqual({ used: 3, limit: 3 });
    expect((await stream(stranger, theirs.runId, "?follow=false")).status).toBe(200);

    await open.body.cancel();
    expect((await limitsOf(person)).streams.used).toBe(2);
  });

  test("past its storage can start, make and push nothing, until it deletes something", async () => {
    withSettings(config().limits, { storageBytes: MB });
    const person = await aPerson();
    await aProvider(person);
    const project = await aProject(person);
    const web = await startWeb();
    onTestFinished(web.close);
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "noise"), randomBytes(0.6 * MB));
    await execa({ cwd, shell: true })`git init -q && git add . && git -c user.name=A -c user.email=a@b.c commit -qm A`;
    const address = `${web.url.replace("//", `//a:${person.token}@`)}/git/${project.id}.git`;
    const push = (branch) => execa({ cwd, reject: false })`git push ${address} HEAD:refs/heads/${branch}`;
    expect((await push("main")).failed).toBe(false);

    const run = await aStoredRun(person.orgId, { projectId: project.id, status: "cancelled", endedAt: new Date() });
    await append(run, [{ type: "notice", text: randomBytes(0.5 * MB).toString("base64") }]);
    await measureWhatGrew(NEVER);

    const full = "its storage limit is 1 MB";
    expect((await limitsOf(person)).largestProjects).toMatchObject([
      { id: project.id, repositoryBytes: expect.closeTo(0.7 * MB, -5.5), logBytes: expect.closeTo(0.67 * MB, -5) },
    ]);
    expect(await call(person, "POST", `/projects/${project.id}/runs`, { brief: "A" })).toMatchObject(
      refusal(413, full),
    );
    expect(await call(person, "POST", `/orgs/${person.orgId}/projects`, { name: "B" })).toMatchObject(
      refusal(413, full),
    );
    expect((await push("more")).stderr).toContain(full);
    expect((await execa`git ls-remote ${address}`).stdout).toContain("refs/heads/main");
    await aProject(await aPerson());

    expect((await call(person, "DELETE", `/runs/${run.runId}`)).status).toBe(204);
    expect((await push("more")).failed).toBe(false);
  });

  test("cannot delete a run that is under way, is being merged, or is part of another", async () => {
    const person = await aPerson();
    const ended = { status: "verified", endedAt: new Date() };
    const [running, merging] = [await aStoredRun(person.orgId), await aStoredRun(person.orgId, ended)];
    const part = await aStoredRun(person.orgId, { ...ended, parentId: running.runId });
    await merging.add("phase", { state: "held" });

    expect(
      await Promise.all([running, merging, part].map(({ runId }) => call(person, "DELETE", `/runs/${runId}`))),
    ).toMatchObject([refusal(409, "Cancel it first"), refusal(409, "being merged"), refusal(409, "part of another")]);
  });

  test.each([
    ["sessions", "checks", 2],
    ["sessions", "checks", 4],
    ["sessions", "checks", 500],
    ["prompt", "lead", 2],
  ])("with 200 queued in %s (%s, a cap of %i) delays another by one free slot at most", async (lane, kind, cap) => {
    const SLOTS = 4;
    withSettings(config(), { organisationSessions: cap });
    const [busy, other] = [await aStoredRun(await aBareOrganisation()), await aStoredRun(await aBareOrganisation())];
    const end = (orgId, where?) =>
      inOrganisation(orgId, (tx) => tx.phase.updateMany({ where, data: { state: "passed", leaseToken: null } }));
    async function queue({ orgId, runId }, count) {
      const phase = { orgId, runId, kind, state: "live", spec: {}, faults: 0, queuedAt: new Date() };
      const data = upTo(count).map(() => ({ ...phase, id: newId("phase") }));
      await inOrganisation(orgId, (tx) => tx.phase.createMany({ data }));
      await Promise.all(data.map(({ id }) => enqueuePhase(lane, id)));
    }

    const started = [];
    const worker = consumePhases(lane, SLOTS, async (phaseId) => {
      const lease = await claimInTurn({ lane, phaseId }, claimPhase);
      if (lease) await new Promise((free) => started.push({ ...lease, free }));
    });
    onTestFinished(async () => {
      await worker.close();
      await Promise.all([end(busy.orgId), end(other.orgId), redis().flushall()]);
      for (const { free } of started) free();
    });
    const reaches = (count) => expect.poll(() => started.length, { timeout: 60_000 }).toBe(count);

    await queue(busy, 200);
    const held = lane === "sessions" ? Math.min(cap, SLOTS) : SLOTS;
    await reaches(held);
    await queue(other, 2);
    for (let freed = 0; held === SLOTS && freed < 4; freed += 1) {
      await end(started[freed].orgId, { id: started[freed].phaseId });
      started[freed].free();
      await reaches(held + freed + 1);
    }
    if (held < SLOTS) await reaches(SLOTS);

    const turns = started.slice(held).map(({ orgId }) => (orgId === busy.orgId ? "busy" : "other"));
    expect(turns.join(" ")).toMatch(/^(busy )?other (busy )?other/);
  });
});

describe("retention", () => {
  async function anOldRun(orgId, { days = 91, events = 3, ...given } = {}) {
    const run = await aStoredRun(orgId, { status: "verified", endedAt: daysAgo(days), ...given });
    await append(run, [...notices(events), { type: "run.status", status: "verified", reason: null }]);
    await inOrganisation(orgId, (tx) =>
      tx.event.updateMany({ where: { logId: run.runId }, data: { at: daysAgo(days) } }),
    );
    return run;
  }

  test("an old stream says that its lines are gone, from wherever it is resumed, and goes on in order", async () => {
    const person = await aPerson();
    const { id: projectId } = await aProject(person);
    const run = await anOldRun(person.orgId, { projectId, events: 6000 });
    await applyRetention(NEVER);
    await append(run, notices(1));

    const read = async (after) => {
      const text = await (await stream(person, run.runId, `?follow=false&after=${after}`)).text();
      return [...text.matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data));
    };
    const notice = { seq: 6000, removed: true, text: expect.stringContaining("kept for 90 days") };
    const rest = [{ seq: 6001, status: "verified" }, { seq: 6002 }];
    for (const after of [0, 17, 5999]) expect(await read(after)).toMatchObject([notice, ...rest]);
    expect(await read(6000)).toMatchObject(rest);
  });

  test("a log stays while its run is young, unfinished or being merged, or its parent is", async () => {
    const person = await aPerson();
    const { id: projectId } = await aProject(person);
    const aRun = (given?) => anOldRun(person.orgId, { projectId, ...given });
    const [young, waiting, merging] = [await aRun({ days: 89 }), await aRun({ endedAt: null }), await aRun()];
    const part = await aRun({ parentId: waiting.runId });
    await merging.add("phase", { state: "held" });

    await applyRetention(NEVER);

    for (const run of [young, waiting, merging, part]) expect(await storedEvents(run)).toHaveLength(4);
  });

  test("a worker removes the caches and environments that lie unused, or whose project is gone", async () => {
    const { orgId, projectId } = await aStoredRun(await aBareOrganisation());
    const paths = [
      [projectId, 6],
      [projectId, 8],
      ["prj_gone", 0],
    ].flatMap(([id, days]) =>
      [
        join(cacheOf(orgId, id).folder, `${days}`),
        join(config().dataDir, "environments", `${orgId}.${id}.${days}`),
      ].map((path) => {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, "");
        utimesSync(path, daysAgo(days), daysAgo(days));
        return path;
      }),
    );

    await removeUnusedCaches(NEVER);

    expect(paths.map((path) => existsSync(path))).toEqual([true, true, false, false, false, false]);
  });
});
