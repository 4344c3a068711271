import { mkdirSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { cacheOf } from "@/lib/environments/cache-folder";
import { config } from "@/lib/platform/config";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { aPerson } from "@/test/accounts";
import { aRunOutOfBudget } from "@/test/notices";
import { aStoredRun } from "@/test/stored-run";
import { call } from "@/test/web";

const PARTS = "criterion criteriaFile plan task message decision evidence modelRequest learning".split(" ");

/** A project with a cache, an unfinished run, and a finished one that has one of everything. */
async function aUsedProject(owner) {
  const { project, runId } = await aRunOutOfBudget(owner);
  const finished = await aStoredRun(owner.orgId, { projectId: project.id, status: "verified", endedAt: new Date() });
  for (const part of PARTS) await finished.add(part);
  mkdirSync(cacheOf(owner.orgId, project.id).folder, { recursive: true });
  return { ...project, runIds: [runId, finished.runId] };
}

/** Asks Postgres which tables there are, so that one that is added later is searched too. */
function tablesNaming(...ids) {
  return acrossOrganisations(async (tx) => {
    const tables =
      await tx.$queryRaw`SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema ORDER BY 1`;
    const found = [];
    for (const { tablename } of tables.filter((table) => /^[A-Z]/.test(table.tablename))) {
      const rows = await tx.$queryRawUnsafe(`SELECT 1 FROM "${tablename}" t WHERE t::text ~ $1`, ids.join("|"));
      if (rows.length > 0) found.push(tablename);
    }
    return found;
  });
}

const filesNaming = (id) => readdirSync(config().dataDir, { recursive: true }).filter((path) => path.includes(id));

test("nothing is deleted or cancelled without the right name", async () => {
  const owner = await aPerson();
  const { id, runIds } = await aUsedProject(owner);

  for (const path of [`/projects/${id}`, `/orgs/${owner.orgId}`]) {
    expect((await call(owner, "DELETE", path)).status).toBe(400);
    expect((await call(owner, "DELETE", path, { name: "project" })).body.error.message).toContain(
      "Nothing was deleted",
    );
  }
  expect((await call(owner, "GET", `/runs/${runIds[0]}`)).body.endedAt).toBeNull();
});

test("a deleted project leaves only what it spent and its entries in the audit log", async () => {
  const owner = await aPerson();
  const [deleted, kept] = [await aUsedProject(owner), await aUsedProject(owner)];
  const before = [await tablesNaming(kept.id, ...kept.runIds), filesNaming(kept.id)];

  expect((await call(owner, "DELETE", `/projects/${deleted.id}`, { name: deleted.name })).status).toBe(204);
  expect(await tablesNaming(deleted.id, ...deleted.runIds)).toEqual(["ModelRequest"]);
  expect(filesNaming(deleted.id)).toEqual([]);
  expect([await tablesNaming(kept.id, ...kept.runIds), filesNaming(kept.id)]).toEqual(before);
  expect((await call(owner, "GET", `/orgs/${owner.orgId}/audit`)).body.entries.slice(0, 2)).toMatchObject([
    { action: "project.delete", summary: "Deleted the project Project" },
    { summary: expect.stringContaining("Cancel the run") },
  ]);
});

test("a deleted organisation leaves no row in any table and no file, and its people keep their accounts", async () => {
  const [owner, neighbour] = [await aPerson(), await aPerson()];
  const org = `/orgs/${owner.orgId}`;
  const [, kept] = [await aUsedProject(owner), await aUsedProject(neighbour)];
  await call(owner, "POST", `${org}/invitations`, { email: "guest@example.com", role: "viewer" });
  await call(owner, "PUT", `${org}/slack`, { webhook: "http://127.0.0.1:1/channel" });
  await call(owner, "PATCH", `${org}/notices`, { slackWebhook: "http://127.0.0.1:1/own" });
  expect((await tablesNaming(owner.orgId)).length).toBeGreaterThan(20);

  expect((await call(owner, "DELETE", org, { name: (await call(owner, "GET", org)).body.name })).status).toBe(204);
  expect(await tablesNaming(owner.orgId)).toEqual([]);
  expect(filesNaming(owner.orgId)).toEqual([]);
  expect((await call(owner, "GET", "/me")).body.organisations).toEqual([]);
  expect((await call(neighbour, "GET", `/projects/${kept.id}`)).status).toBe(200);
});
