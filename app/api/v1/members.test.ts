import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { memberViewSchema } from "@/lib/contracts/members";
import { DEFAULT_APPROVAL_POLICY } from "@/lib/contracts/projects";
import { config } from "@/lib/platform/config";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { redis } from "@/lib/platform/redis";
import { until } from "@/scripts/support/until";
import { aMember, aPerson, aProject, aProvider } from "@/test/accounts";
import { accept, anInvitation, roleIn } from "@/test/invitations";
import { aStoredRun } from "@/test/stored-run";
import { call, cookieOf, handle } from "@/test/web";
import { HEARTBEAT_MS } from "../_http/event-stream";

let owner, member, orgId;
beforeEach(async () => {
  owner = await aPerson("Owner");
  orgId = owner.orgId;
  member = await aMember(orgId, "member");
});
afterEach(() => vi.useRealTimers());

const setRole = (actor, { id }, role) => call(actor, "PATCH", `/orgs/${orgId}/members/${id}`, { role });
const remove = (actor, { id }) => call(actor, "DELETE", `/orgs/${orgId}/members/${id}`);
const rows = (table, where) => inOrganisation(orgId, (tx) => tx[table].findMany({ where }));

test("members are listed in the order in which they joined", async () => {
  const { members } = (await call(member, "GET", `/orgs/${orgId}/members`)).body;

  expect(memberViewSchema.array().parse(members)).toMatchObject([
    { id: owner.id, name: "Owner", email: owner.email, role: "owner" },
    { id: member.id, role: "member" },
  ]);
});

test("an admin can neither make an owner, nor change or remove one", async () => {
  const admin = await aMember(orgId, "admin");
  const second = await aMember(orgId, "owner");

  for (const refused of [setRole(admin, admin, "owner"), setRole(admin, second, "viewer"), remove(admin, second)]) {
    expect((await refused).status).toBe(403);
  }
  expect(await setRole(admin, member, "admin")).toMatchObject({ status: 200, body: { role: "admin" } });
});

test("anyone may leave but the only owner, who cannot step down either", async () => {
  expect([(await remove(owner, owner)).status, (await setRole(owner, owner, "admin")).status]).toEqual([409, 409]);
  expect((await remove(member, member)).status).toBe(204);
  expect([await roleIn(orgId, owner), await roleIn(orgId, member)]).toEqual(["owner", undefined]);
});

test.each([
  ["leave", (self) => remove(self, self)],
  ["step down", (self) => setRole(self, self, "viewer")],
  ["remove the next", (self, next) => remove(self, next)],
])("an owner is left when all of them %s at once", async (_, act) => {
  const owners = [owner, await aMember(orgId, "owner"), await aMember(orgId, "owner")];

  const answers = await Promise.all(owners.map((self, index) => act(self, owners[(index + 1) % owners.length])));

  expect(answers.filter(({ status }) => status >= 500)).toEqual([]);
  expect((await rows("member", { role: "owner" })).length).toBeOneOf([1, 2]);
});

test("every change is in the audit log", async () => {
  const guest = await aPerson();
  await accept(guest, await anInvitation(owner, guest.email));
  await setRole(owner, guest, "viewer");
  await remove(owner, guest);

  expect((await rows("auditEntry")).map(({ action, actorId }) => [action, actorId]).sort()).toEqual([
    ["member.invite", owner.id],
    ["member.join", guest.id],
    ["member.remove", owner.id],
    ["member.role", owner.id],
  ]);
});

test("removing someone ends their access by token and by git", async () => {
  const { cloneUrl } = await aProject(owner);
  const headers = { authorization: `Basic ${btoa(`anyone:${member.token}`)}` };
  async function statuses() {
    const refs = await handle(new Request(`${cloneUrl}/info/refs?service=git-upload-pack`, { headers }));
    await refs.arrayBuffer();
    return [(await call(member, "GET", `/orgs/${orgId}`)).status, refs.status];
  }

  expect(await statuses()).toEqual([200, 200]);
  await remove(owner, member);
  expect(await statuses()).toEqual([404, 404]);
});

describe("an open stream", () => {
  const listeners = async ({ id }) => (await redis().pubsub("NUMSUB", `access:${id}`))[1];

  /** `ended` resolves when the server ends the stream. */
  async function watch(headers = { authorization: `Bearer ${member.token}` }) {
    const { runId } = await aStoredRun(orgId);
    const response = await handle(new Request(`${config().url}/api/v1/runs/${runId}/events`, { headers }));
    expect(response.status).toBe(200);
    await until("the stream to listen", async () => (await listeners(member)) === 1);
    return { ended: response.text() };
  }

  // With the heartbeat's clock stopped, only a wake-up can end a stream.
  beforeEach(() => void vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] }));

  test("ends when its watcher is removed, and stops listening", async () => {
    const { ended } = await watch();
    await remove(owner, member);

    await expect(ended).resolves.toMatch(/connected/);
    await until("the stream to let go", async () => (await listeners(member)) === 0);
  });

  test("ends when its token is revoked", async () => {
    const { ended } = await watch();
    await call(member, "DELETE", `/tokens/${(await call(member, "GET", "/tokens")).body.tokens[0].id}`);

    await expect(ended).resolves.toMatch(/connected/);
  });

  test("ends when its sign-in does", async () => {
    const { ended } = await watch({ cookie: await cookieOf(member) });
    await call(member, "PUT", "/me/password", { currentPassword: member.password, password: "another password" });

    await expect(ended).resolves.toMatch(/connected/);
  });

  test("ends at the next heartbeat when the wake-up is lost", async () => {
    const { ended } = await watch();
    await inOrganisation(orgId, (tx) => tx.member.deleteMany({ where: { userId: member.id } }));
    vi.advanceTimersByTime(HEARTBEAT_MS);

    await expect(ended).resolves.toMatch(/heartbeat/);
  });
});

describe("with one of two needed approvals cast", () => {
  let checkpoint;
  beforeEach(async () => {
    await aProvider(owner);
    const project = await aProject(owner);
    const approvals = { ...DEFAULT_APPROVAL_POLICY, required: 2 };
    await inOrganisation(orgId, (tx) => tx.project.updateMany({ data: { approvals } }));
    const { id: runId } = (await call(owner, "POST", `/projects/${project.id}/runs`, { brief: "Add search" })).body;
    const asked = { type: "plan", status: "open", subject: { kind: "plan", criteriaChanges: null } };
    const words = { question: "Build this?", recommendation: "Approve" };
    const data = { id: `checkpoint_${runId}`, orgId, runId, ...asked, ...words, votes: [], openedAt: new Date() };
    checkpoint = await inOrganisation(orgId, (tx) => tx.checkpoint.create({ data }));
    expect((await approve(member)).status).toBe(204);
  });

  const approve = (person) => call(person, "POST", `/checkpoints/${checkpoint.id}/answers`, { decision: "approve" });
  const standing = async () => {
    const [{ status, votes }] = await rows("checkpoint", { id: checkpoint.id });
    return { status, voters: votes.map(({ by }) => by.id) };
  };

  test.each([
    ["removed", () => remove(owner, member)],
    ["made a viewer", () => setRole(owner, member, "viewer")],
  ])("a voter who is %s stops counting, and the owner is told that the policy cannot be met", async (_, change) => {
    expect(await standing()).toEqual({ status: "open", voters: [member.id] });
    await change();

    expect(await standing()).toEqual({ status: "open", voters: [] });
    await approve(owner);
    expect(await standing()).toEqual({ status: "open", voters: [owner.id] });
    expect(await rows("notice", { kind: "policy" })).toMatchObject([{ userId: owner.id }]);
  });

  test("nobody is told while enough people are left", async () => {
    await aMember(orgId, "member");
    await remove(owner, member);

    expect(await rows("notice", { kind: "policy" })).toEqual([]);
  });
});
