import { beforeEach, expect, test } from "vitest";
import { aPerson } from "@/test/accounts";
import { aStoredRun } from "@/test/stored-run";
import { call } from "@/test/web";

let owner, run;
beforeEach(async () => {
  owner = await aPerson();
  run = await aStoredRun(owner.orgId);
});

async function list(search = "", person = owner) {
  const path = `/orgs/${person.orgId}/learnings?${new URLSearchParams({ search })}`;
  return (await call(person, "GET", path)).body.learnings;
}
const texts = async (search, person) => (await list(search, person)).map((learning) => learning.text);

test("learnings are listed newest first, with the run that they came from while it exists", async () => {
  await run.add("learning", { runId: "run_deleted", createdAt: new Date(0) });
  await run.add("learning", { kind: "gave_up" });

  expect(await list()).toMatchObject([
    { kind: "gave_up", run: { id: run.runId, title: "Add search" } },
    { kind: "worked", run: null },
  ]);
});

test.each([
  ["migrating", ["Migrations need a lock"]],
  ["migra", ["Migrations need a lock"]],
  ["索引", ["先建立索引再查询"]],
  ["%", []],
  ["'); & | !(\0", []],
])("searching for %j finds %j", async (search, found) => {
  for (const text of ["Migrations need a lock", "先建立索引再查询"]) await run.add("learning", { text });

  expect(await texts(search)).toEqual(found);
});

test("an edited learning is found by its new words, and a deleted one is gone", async () => {
  const path = `/learnings/${(await run.add("learning", { text: "Cache everything" })).id}`;

  expect((await call(owner, "PATCH", path, { text: " " })).status).toBe(400);
  expect((await call(owner, "PATCH", path, { text: "Measure first" })).body.text).toBe("Measure first");
  expect([await texts("cache"), await texts("measure")]).toEqual([[], ["Measure first"]]);

  await call(owner, "DELETE", path);
  expect(await list()).toEqual([]);
});

test("another organisation neither lists nor finds them", async () => {
  await run.add("learning", { text: "Index first" });
  const other = await aPerson();

  expect([await texts("", other), await texts("index", other)]).toEqual([[], []]);
});
