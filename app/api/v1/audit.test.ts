import { beforeEach, expect, test } from "vitest";
import { audit } from "@/lib/engine/audit";
import { DEFAULT_PAGE_SIZE } from "@/lib/contracts/paging";
import { config } from "@/lib/platform/config";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { aMember, aPerson, aProject, aProvider } from "@/test/accounts";
import { aRunOutOfBudget } from "@/test/notices";
import { call, handle } from "@/test/web";

let owner, org;

beforeEach(async () => {
  owner = await aPerson();
  org = `/orgs/${owner.orgId}`;
});

const read = async (query = "") => (await call(owner, "GET", `${org}/audit?${query}`)).body;
const logged = async (query) => (await read(query)).entries.map(({ action, summary }) => [action, summary]).reverse();

function record(entries) {
  return inOrganisation(owner.orgId, async (tx) => {
    for (const entry of entries) await audit(tx, { orgId: owner.orgId, actor: owner, action: "run.command", ...entry });
  });
}

test("keys, models, budgets and a project's settings are logged when they change, without the key", async () => {
  await aProvider(owner);
  await call(owner, "PUT", `${org}/providers/anthropic/models`, {
    fast: { model: "m", price: { input: 1, output: 2 } },
  });
  await call(owner, "DELETE", `${org}/providers/anthropic`);
  await call(owner, "PATCH", org, { monthlyBudget: { usd: 300 } });
  const { id, name } = await aProject(owner, "shop");
  const change = { name, checks: [{ kind: "test", command: "make test" }] };
  await call(owner, "PATCH", `/projects/${id}`, change);
  await call(owner, "PATCH", `/projects/${id}`, change);
  await call(owner, "PATCH", `/projects/${id}`, { approvals: { required: 1, from: "admins", starterCounts: true } });

  expect(await logged()).toEqual([
    ["provider.key", "Set the Anthropic key"],
    ["provider.models", "Set the Anthropic models to m (fast, $1 in and $2 out)"],
    ["provider.key", "Removed the Anthropic key"],
    ["organisation.budget", "Changed the monthly budget from no limit to $300"],
    ["project.create", "Made the project shop"],
    ["project.checks", "shop: Set the checks to test (make test)"],
    ["project.policy", "shop: Required 1 approval from admins, counting a run's starter"],
  ]);
});

test("what a person decides on a run is logged under their name, which outlives their membership", async () => {
  const admin = await aMember(owner.orgId, "admin");
  const { runId, checkpointId } = await aRunOutOfBudget(owner);
  await call(admin, "POST", `/checkpoints/${checkpointId}/answers`, { decision: "approve", budget: { usd: 40 } });
  await call(admin, "PATCH", `/runs/${runId}`, { budget: { tokens: 5000 } });
  await call(admin, "POST", `/runs/${runId}/cancel`);
  await call(owner, "DELETE", `${org}/members/${admin.id}`);

  expect(await logged(`person=${admin.id}`)).toEqual([
    ["checkpoint.answer", expect.stringContaining("Project, “Add search”: Raise the budget: The run has spent")],
    ["run.budget", expect.stringMatching(/Set the budget to \$40$/)],
    ["run.budget", expect.stringMatching(/Set the budget to \$40 and 5,000 tokens$/)],
    ["run.command", expect.stringMatching(/Cancel the run$/)],
  ]);
  expect((await read()).people).toContainEqual({ id: admin.id, name: admin.name });
});

test("the log is filtered by action and by whole days", async () => {
  const times = [
    "2026-03-01T23:59:59.999Z",
    "2026-03-02T00:00:00.000Z",
    "2026-03-02T23:59:59.999Z",
    "2026-03-03T00:00:00.000Z",
  ];
  await record([...times.map((summary) => ({ summary })), { action: "run.budget", summary: "Raised" }]);
  await inOrganisation(owner.orgId, async (tx) => {
    for (const at of times) await tx.auditEntry.updateMany({ where: { summary: at }, data: { at } });
  });

  expect((await read("from=2026-03-02&to=2026-03-02")).entries.map(({ at }) => at)).toEqual([times[2], times[1]]);
  expect(await logged("action=run.budget")).toEqual([["run.budget", "Raised"]]);
  expect((await call(owner, "GET", `${org}/audit?from=2026-02-30`)).status).toBe(400);
});

test("pages neither repeat nor skip an entry while new ones arrive", async () => {
  const summaries = Array.from({ length: DEFAULT_PAGE_SIZE + 3 }, (_, index) => `Entry ${index}`);
  await record(summaries.map((summary) => ({ summary })));
  const first = await read();
  await record([{ summary: "Meanwhile" }]);
  const second = await read(`cursor=${first.next}`);

  expect([...first.entries, ...second.entries].map(({ summary }) => summary)).toEqual(summaries.toReversed());
  expect(second.next).toBeNull();
});

test("the CSV holds what the filter finds, with no cell that a spreadsheet would run, and is itself logged", async () => {
  await record([{ actor: { id: "user_1", name: "=1+1" }, summary: '@SUM(A1);=2\n"é"' }]);
  const headers = { authorization: `Bearer ${owner.token}` };
  const response = await handle(new Request(`${config().url}/api/v1${org}/audit/csv?action=run.command`, { headers }));

  expect(
    Buffer.from(await response.arrayBuffer())
      .toString()
      .split("\r\n"),
  ).toEqual([
    '\uFEFF"time","person","person_id","action","summary"',
    `"${(await read("person=user_1")).entries[0].at}","'=1+1","user_1","run.command","'@SUM(A1);=2\n""é"""`,
    "",
  ]);
  expect(await logged("action=audit.export")).toHaveLength(1);
});
