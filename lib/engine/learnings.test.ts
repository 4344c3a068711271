import { beforeEach, expect, test } from "vitest";
import { MAX_LEARNING_LENGTH } from "@/lib/contracts/organisations";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { aBareOrganisation } from "@/test/stored-run";
import { relevantLearnings, saveLearnings } from "./learnings";

let orgId;
beforeEach(async () => {
  orgId = await aBareOrganisation();
});

const save = (projectType, texts, kind = "worked") =>
  inOrganisation(orgId, (tx) =>
    saveLearnings(
      tx,
      { orgId, runId: "run_1", projectType },
      texts.map((text) => ({ kind, text })),
    ),
  );

async function find(text, { projectType = "node", limit = 10, asOrg = orgId } = {}) {
  const found = await inOrganisation(asOrg, (tx) => relevantLearnings(tx, { projectType, text, limit }));
  return found.map((learning) => learning.text);
}

test("learnings that share any word are found: the same type of project first, then the closest", async () => {
  await save("node", ["Migrations need a lock", "Stream large invoice exports", "Buttons need labels"]);
  await save("python", ["Export invoices in streams after migrating"]);
  const brief = "Migrate the invoices and export them as a stream";

  expect(await find(brief)).toEqual([
    "Stream large invoice exports",
    "Migrations need a lock",
    "Export invoices in streams after migrating",
  ]);
  expect(await find(brief, { projectType: "empty", limit: 1 })).toEqual(["Export invoices in streams after migrating"]);
});

test.each([
  ["operators and quotes", "invoices & | ! ( :* <-> 'it''s \\ \"a\" http://a.example/x'y\\z?q=(1"],
  ["NUL and a lone surrogate", "invoices \0 \ud83d"],
  ["one enormous word", `invoices ${"x".repeat(100_000)}`],
  ["a hundred thousand different words", `invoices ${Array.from({ length: 100_000 }, (_, n) => `w${n}`).join(" ")}`],
])("a text with %s is searched like any other", async (_, text) => {
  await save("node", ["Number invoices in the database"]);

  expect(await find(text)).toEqual(["Number invoices in the database"]);
});

test.each(["", "the of and", "?!"])("%j has no word to search for, and finds nothing", async (text) => {
  await save("node", ["The best of both"]);

  expect(await find(text)).toEqual([]);
});

test("repeats and blanks are skipped, and a long learning is cut to what can be edited", async () => {
  await save("node", ["Pin versions", " Pin versions ", " "]);
  await save("node", ["Pin versions", `Pin\0 ${"everything ".repeat(1000)}`]);

  const found = await find("pin");

  expect(found.map((text) => text.length).toSorted((a, b) => a - b)).toEqual([12, MAX_LEARNING_LENGTH]);
});

test("one organisation's learnings are never found for another, nor count as its repeats", async () => {
  const first = orgId;
  await save("node", ["Pin versions", "Pin the secret supplier"]);
  orgId = await aBareOrganisation();
  await save("node", ["Pin versions"]);

  expect(await find("pin")).toEqual(["Pin versions"]);
  expect(await find("pin", { asOrg: first })).toHaveLength(2);
});
