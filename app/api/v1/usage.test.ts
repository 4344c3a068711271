import { expect, test } from "vitest";
import { aPerson } from "@/test/accounts";
import { aStoredRun } from "@/test/stored-run";
import { call } from "@/test/web";

const ended = { status: "verified", endedAt: new Date() };
const spend = (lines) => lines.map(({ name, usd }) => [name, usd]);

test("a month's billed usage is added up by day, project, role and model", async () => {
  const person = await aPerson();
  const [first, second] = [await aStoredRun(person.orgId), await aStoredRun(person.orgId)];
  await first.add("modelRequest", { at: "2026-03-01T00:00:00.000Z", usd: 1, role: "planner", estimated: true });
  await first.add("modelRequest", { at: "2026-03-31T23:59:59.999Z", usd: 2 });
  await second.add("modelRequest", { at: "2026-03-31T12:00:00.000Z", usd: 4, model: "another" });
  await second.add("modelRequest", { at: "2026-03-10T12:00:00.000Z", billed: false });
  await second.add("modelRequest", { at: "2026-04-01T00:00:00.000Z" });

  const { by } = (await call(person, "GET", `/orgs/${person.orgId}/usage?month=2026-03`)).body;
  expect(by.day).toEqual([
    { name: "2026-03-01", usd: 1, tokens: 1111, requests: 1, estimated: true },
    { name: "2026-03-31", usd: 6, tokens: 2222, requests: 2, estimated: false },
  ]);
  expect([by.project, by.role, by.model].map((lines) => spend(lines).join(" "))).toEqual([
    "Project,4 Project,3",
    "executor,6 planner,1",
    "another,4 a-model,3",
  ]);
  expect((await call(person, "GET", `/orgs/${person.orgId}/usage?month=2026-13`)).status).toBe(400);
});

test("what a deleted project spent still counts, under its name", async () => {
  const person = await aPerson();
  const { add, projectId, orgId } = await aStoredRun(person.orgId, ended);
  await add("modelRequest");
  await call(person, "DELETE", `/projects/${projectId}`, { name: "Project" });

  expect(spend((await call(person, "GET", `/orgs/${orgId}/usage`)).body.by.project)).toEqual([
    ["Project (deleted)", 0.25],
  ]);
  expect((await call(person, "GET", `/orgs/${orgId}`)).body.monthlyUsage.usd).toBe(0.25);
});
