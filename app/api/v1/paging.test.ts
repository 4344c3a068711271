import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { createToken } from "@/lib/operations/tokens/create-token";
import { acrossOrganisations, inOrganisation } from "@/lib/platform/database/transactions";
import { aMember, aPerson } from "@/test/accounts";
import { upTo } from "@/test/event-log";
import { aStoredRun } from "@/test/stored-run";
import { call } from "@/test/web";

const COUNT = 5;
const second = (count) => new Date(count * 1000);

let owner, org, run;

/** Several of everything, and mostly made in the same millisecond, where only the tie-break keeps an order. */
beforeAll(async () => {
  owner = await aPerson();
  const { orgId } = owner;
  org = `/orgs/${orgId}`;
  run = await aStoredRun(orgId);
  for (const number of upTo(COUNT)) {
    const createdAt = second(number % 2);
    await aStoredRun(orgId, { createdAt });
    await aStoredRun(orgId, { createdAt, projectId: run.projectId, status: "verified", endedAt: second(9 - number) });
    await run.add("learning", { createdAt, text: `Pin ${"versions ".repeat(1 + (number % 3))}` });
    await run.add("plan", { version: number });
    await aMember(orgId, "viewer");
    await createToken(owner, { name: `Token ${number}` });
    await call(owner, "POST", `${org}/invitations`, { email: `${number}@example.com`, role: "viewer", mail: false });
    await call(owner, "POST", `/runs/${run.runId}/reviews`, { verdict: "comment", text: `Comment ${number}` });
  }
  await acrossOrganisations(async (tx) => {
    for (const table of [tx.project, tx.member])
      await table.updateMany({ where: { orgId }, data: { createdAt: second(1) } });
  });
});

async function read(path, query = {}) {
  const { status, body } = await call(
    owner,
    "GET",
    `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(query)}`,
  );
  expect(status, body.error?.message).toBe(200);
  return { items: Object.values(body).find(Array.isArray), next: body.next };
}

const lists = () => [
  ...["runs", "runs?state=open", "runs?state=ended", "projects", "members", "invitations", "audit"].map(
    (list) => `${org}/${list}`,
  ),
  `${org}/learnings`,
  `${org}/learnings?search=version`,
  `/projects/${run.projectId}/runs`,
  `/runs/${run.runId}/comments`,
  `/runs/${run.runId}/plans`,
  "/tokens",
];

test("the pages of every list, of whatever size, are the whole list in its order", async () => {
  for (const path of lists()) {
    const whole = await read(path);
    expect([whole.items.length >= COUNT, whole.next], path).toEqual([true, null]);

    for (const limit of [2, whole.items.length]) {
      const pages = [await read(path, { limit })];
      while (pages.at(-1).next) pages.push(await read(path, { limit, cursor: pages.at(-1).next }));
      expect(
        pages.flatMap(({ items }) => items),
        path,
      ).toEqual(whole.items);
      expect(pages, path).toHaveLength(Math.ceil(whole.items.length / limit));
    }
  }
});

test("open and ended runs together are all runs, and the last to end comes first", async () => {
  const [all, open, ended] = await Promise.all(
    ["", "?state=open", "?state=ended"].map(async (query) => (await read(`${org}/runs${query}`)).items),
  );

  expect([...open, ...ended].map(({ id }) => id).sort()).toEqual(all.map(({ id }) => id).sort());
  expect(ended.map(({ endedAt }) => endedAt)).toEqual(upTo(COUNT).map((number) => second(9 - number).toISOString()));
});

test("a limit out of range or a made-up cursor is refused, and never fails the server", async () => {
  for (const query of ["limit=0", "limit=201", "limit=many", "cursor=nonsense", "cursor="]) {
    expect((await call(owner, "GET", `${org}/projects?${query}`)).status, query).toBe(400);
  }
  const values = fc.array(fc.oneof(fc.maxSafeInteger(), fc.nat(), fc.constantFrom("id", "\0", null)), {
    minLength: 1,
    maxLength: 3,
  });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...lists()), values, async (path, place) => {
      const cursor = Buffer.from(JSON.stringify(place)).toString("base64url");
      const { status } = await call(owner, "GET", `${path}${path.includes("?") ? "&" : "?"}cursor=${cursor}`);
      expect([200, 400]).toContain(status);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("the next page is the same although newer rows have come, and the cursor's own row has gone", async () => {
  const whole = await read(`${org}/learnings`);
  const first = await read(`${org}/learnings`, { limit: 2 });
  await run.add("learning");
  await inOrganisation(owner.orgId, (tx) => tx.learning.delete({ where: { id: first.items[1].id } }));

  expect((await read(`${org}/learnings`, { cursor: first.next })).items).toEqual(whole.items.slice(2));
});
