import { beforeAll, expect, test } from "vitest";
import { DEFAULT_PAGE_SIZE } from "@/lib/contracts/paging";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { aMember, aPerson } from "@/test/accounts";
import { aStoredRun } from "@/test/stored-run";
import { call } from "@/test/web";

const team = {};

beforeAll(async () => {
  team.owner = await aPerson("Olga");
  for (const role of ["admin", "member", "viewer"]) team[role] = await aMember(team.owner.orgId, role);
});

async function checkpointAsSeenBy(person, runId) {
  const { runs } = (await call(person, "GET", `/orgs/${person.orgId}/runs?state=open`)).body;
  return runs.find(({ id }) => id === runId).openCheckpoints[0];
}

async function whoseItIs(runId) {
  const roles = [];
  for (const [role, person] of Object.entries(team))
    if ((await checkpointAsSeenBy(person, runId)).yours) roles.push(role);
  return roles;
}

test.each([
  ["lead", ["owner", "admin", "member"]],
  ["plan", ["owner", "admin", "member"]],
  ["run_budget", ["owner", "admin"]],
  ["organisation_budget", ["owner", "admin"]],
  ["provider", ["owner", "admin"]],
])("a checkpoint about the %s waits on %j", async (kind, roles) => {
  const { add, runId } = await aStoredRun(team.owner.orgId);
  await add("checkpoint", { subject: { kind, criteriaChanges: null } });
  expect(await whoseItIs(runId)).toEqual(roles);
});

test("an approval waits on those whose vote counts and is not yet cast, and names them to the others", async () => {
  const { add, runId, orgId, projectId } = await aStoredRun(team.owner.orgId, { startedById: team.member.id });
  const approvals = { required: 2, from: "members", starterCounts: false };
  await inOrganisation(orgId, (tx) => tx.project.update({ where: { id: projectId }, data: { approvals } }));
  await add("checkpoint", { votes: [{ by: { id: team.admin.id, name: "Tester" }, text: null, at: 0 }] });

  expect(await whoseItIs(runId)).toEqual(["owner"]);
  expect((await checkpointAsSeenBy(team.viewer, runId)).waitsFor).toEqual(["Olga"]);
});

test("a merge that waits for approvals is listed however many runs have finished since", async () => {
  const { add, runId, orgId, projectId } = await aStoredRun(team.owner.orgId, {
    status: "verified",
    endedAt: new Date(0),
  });
  await add("checkpoint", { type: "approval", subject: { kind: "delivery" } });
  for (let count = 0; count < DEFAULT_PAGE_SIZE; count += 1) {
    await aStoredRun(orgId, { projectId, status: "verified", endedAt: new Date() });
  }
  expect((await checkpointAsSeenBy(team.member, runId)).yours).toBe(true);
});
