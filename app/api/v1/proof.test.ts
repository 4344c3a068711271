import { expect, test } from "vitest";
import { aPerson, aProject, aProvider } from "@/test/accounts";
import { plan, task } from "@/test/runs/harness/fixture";
import { aStoredRun } from "@/test/stored-run";
import { call } from "@/test/web";

async function aStartedRun() {
  const person = await aPerson();
  await aProvider(person);
  const project = await aProject(person);
  const { id } = (await call(person, "POST", `/projects/${project.id}/runs`, { brief: "Add search" })).body;
  return { person, id, get: async (path = "") => (await call(person, "GET", `/runs/${id}${path}`)).body };
}

/** Moves a stored row into a run that the engine made. */
async function addTo(orgId, runId, table, fields) {
  return (await aStoredRun(orgId)).add(table, { runId, ...fields });
}

test("a person overrules the triage", async () => {
  const { person, id, get } = await aStartedRun();

  await call(person, "PUT", `/runs/${id}/triage`, { complexity: "moderate" });

  expect(await get()).toMatchObject({ stage: "interview", triage: { complexity: "moderate", by: person.name } });
});

test("only a finding that the gate made, and that may be allowed, can be allowed", async () => {
  const { person, id, get } = await aStartedRun();
  const dummy = { fingerprint: "dummy", path: "test/key.pem", line: 1, rule: "private key", allowable: true };
  const failure = { summary: "", findings: [], secrets: [dummy, { ...dummy, fingerprint: "ours", allowable: false }] };
  await addTo(person.orgId, id, "attempt", { taskKey: "task", status: "failed", failure });
  const allow = async (fingerprint) =>
    (await call(person, "POST", `/runs/${id}/allowed-secrets`, { ...dummy, fingerprint })).status;

  expect([await allow("unknown"), await allow("ours"), await allow("dummy")]).toEqual([400, 409, 204]);
  expect(await get("/report")).toMatchObject({ verified: false, allowedSecrets: [dummy] });
});

test("the demo refuses whatever its script could not follow", async () => {
  const person = await aPerson();
  const { id } = (await call(person, "POST", `/orgs/${person.orgId}/demo`)).body;
  const checkpoint = `/checkpoints/${(await addTo(person.orgId, id, "checkpoint", {})).id}`;

  for (const [method, path, body] of [
    ["PUT", `/runs/${id}/triage`, { complexity: "trivial" }],
    ["PUT", `${checkpoint}/criteria`, { criteria: [{ id: "C1", kind: "success", text: "Links last." }] }],
    ["PUT", `${checkpoint}/plan`, plan(task("T1")).action.json],
    ["POST", `${checkpoint}/answers`, { decision: "answer", answers: ["Keep them on disk"] }],
  ]) {
    expect((await call(person, method, path, body)).body.error.message).toMatch(/scripted, so it cannot change course/);
  }
});

test("the cost range learns from finished, billed runs, and from no others", async () => {
  const { person, id, get } = await aStartedRun();
  await addTo(person.orgId, id, "task", {});
  const aPastRun = async (status, request) => {
    const past = await aStoredRun(person.orgId, { status });
    for (const id of ["T1", "T2"]) await past.add("task", { id, status: "done" });
    await past.add("modelRequest", request);
    await past.add("modelRequest", { ...request, role: "criteria" });
  };
  await aPastRun("cancelled", { usd: 100 });
  await aPastRun("verified", { usd: 100, billed: false });
  for (const usd of [2, 4, 4, 4]) await aPastRun("verified", { usd });
  expect(await get("/estimate")).toMatchObject({ basis: "formula", tasks: 1 });

  await aPastRun("unverified", { usd: 6 });
  expect(await get("/estimate")).toMatchObject({ basis: "history", low: 1, high: 3, spent: 0 });
});

test("evidence comes with its tests by name, and has no screenshot that it did not take", async () => {
  const { person, id, get } = await aStartedRun();
  const report = { tests: { passed: ["adds"], failed: [], skipped: [] }, diagnostics: null };
  const path = `/evidence/${(await addTo(person.orgId, id, "evidence", { report })).id}`;

  expect(await get(path)).toMatchObject({ report });
  for (const index of ["0", "-1", "length"]) {
    expect((await get(`${path}/screenshots/${index}`)).error.code).toBe("not_found");
  }
});
