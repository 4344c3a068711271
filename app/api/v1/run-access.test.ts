import { beforeAll, describe, expect, test } from "vitest";
import { aMember, aPerson, aProject, aProvider } from "@/test/accounts";
import { aStoredRun } from "@/test/stored-run";
import { call, handle } from "@/test/web";

/** Method, path, the weakest role that may, what that role is answered, and a valid body. */
const ROUTES = [
  ["GET", "/orgs/ORG/runs", "viewer", 200],
  ["POST", "/orgs/ORG/demo", "member", 201],
  ["GET", "/orgs/ORG/learnings", "viewer", 200],
  ["PATCH", "/learnings/LEARNING", "member", 200, { text: "Edited" }],
  ["DELETE", "/learnings/LEARNING", "member", 204],
  ["GET", "/projects/PROJECT/runs", "viewer", 200],
  ["POST", "/projects/PROJECT/runs", "member", 201, { brief: "Add search" }],
  ["GET", "/runs/RUN", "viewer", 200],
  ["GET", "/runs/RUN/events", "viewer", 200],
  ["GET", "/runs/RUN/log", "viewer", 200],
  ["GET", "/runs/RUN/proof", "viewer", 200],
  ["GET", "/runs/RUN/history", "viewer", 200],
  ["GET", "/runs/RUN/plans", "viewer", 200],
  ["GET", "/runs/RUN/changes", "viewer", 200],
  ["GET", "/runs/STORED/evidence/EVIDENCE", "viewer", 200],
  ["GET", "/runs/STORED/phases/PHASE", "viewer", 200],
  ["PATCH", "/runs/RUN", "admin", 200, { budget: { usd: 50 } }],
  ["POST", "/runs/RUN/messages", "member", 201, { text: "How is it going?" }],
  ["POST", "/runs/RUN/pause", "member", 204],
  ["POST", "/runs/RUN/resume", "member", 204],
  ["POST", "/runs/RUN/cancel", "member", 204],
  ["POST", "/runs/RUN/merge", "member", 409],
  ["POST", "/checkpoints/CHECKPOINT/answers", "member", 409, { decision: "approve" }],
];
const ROLES = ["viewer", "member", "admin"];

let people, stranger, ids;

beforeAll(async () => {
  const owner = await aPerson();
  people = {};
  for (const role of ROLES) people[role] = await aMember(owner.orgId, role);
  stranger = await aPerson();
  await aProvider(owner);
  const project = await aProject(owner);
  const stored = await aStoredRun(owner.orgId);
  const resolution = { summary: "Approved", text: null, by: owner.name };
  ids = {
    ORG: owner.orgId,
    PROJECT: project.id,
    RUN: (await call(owner, "POST", `/projects/${project.id}/runs`, { brief: "Add search" })).body.id,
    STORED: stored.runId,
    EVIDENCE: (await stored.add("evidence")).id,
    PHASE: (await stored.add("phase")).id,
    CHECKPOINT: (await stored.add("checkpoint", { status: "closed", resolution })).id,
    LEARNING: (await stored.add("learning")).id,
  };
});

describe.each(ROUTES)("%s %s", (method, path, weakest, answer, body) => {
  const address = (id) => path.replace(/[A-Z]+/g, (name) => id ?? ids[name]);

  /** Leaves the body unread, since a stream has no end. */
  async function statusFor({ token }) {
    const init = { method, body: JSON.stringify(body), headers: { authorization: `Bearer ${token}` } };
    const response = await handle(new Request(`${process.env.PROOFLINE_URL}/api/v1${address()}`, init));
    await response.body?.cancel();
    return response.status;
  }

  test("refuses someone who is signed out", async () => {
    expect((await call(null, method, address(), body)).status).toBe(401);
  });

  test("answers a stranger exactly as it does for an id that does not exist", async () => {
    const theirs = await call(stranger, method, address(), body);
    const missing = await call(stranger, method, address("missing"), body);

    expect([theirs.status, missing.status]).toEqual([404, 404]);
    expect(theirs.body).toEqual(missing.body);
  });

  test(`lets the role ${weakest} through, and no weaker one`, async () => {
    for (const role of ROLES.slice(0, ROLES.indexOf(weakest))) expect(await statusFor(people[role]), role).toBe(403);
    expect(await statusFor(people[weakest])).toBe(answer);
  });
});

test("a run of one's own opens no door to another run's evidence or phases", async () => {
  const own = await aStoredRun(stranger.orgId);

  for (const part of [`evidence/${ids.EVIDENCE}`, `phases/${ids.PHASE}`]) {
    expect((await call(stranger, "GET", `/runs/${own.runId}/${part}`)).status).toBe(404);
    expect((await call(people.viewer, "GET", `/runs/${ids.RUN}/${part}`)).status).toBe(404);
  }
});
