import { beforeEach, describe, expect, test } from "vitest";
import { runViewSchema } from "@/lib/contracts/runs";
import { DEMO } from "@/lib/scripted-model/demo/brief";
import { aMember, aPerson, aProject, aProvider } from "@/test/accounts";
import { aStoredRun } from "@/test/stored-run";
import { call } from "@/test/web";

let owner, project;
beforeEach(async () => {
  owner = await aPerson("Owner");
  project = await aProject(owner);
});

const start = (request = {}, projectId = project.id) =>
  call(owner, "POST", `/projects/${projectId}/runs`, { brief: "# Add **search**\n\nBy title.", ...request });
const get = async (id) => (await call(owner, "GET", `/runs/${id}`)).body;
const answer = (person, checkpoint, body) => call(person, "POST", `/checkpoints/${checkpoint.id}/answers`, body);

test("a run is refused while the organisation has no provider key, and nothing is left of it", async () => {
  const { status, body } = await start();

  expect(status).toBe(409);
  expect(body.error.message).toContain("no provider key");
  expect((await call(owner, "GET", `/projects/${project.id}/runs`)).body).toEqual({ runs: [], next: null });
});

describe("with a provider key", () => {
  beforeEach(() => aProvider(owner));

  test("a brief alone starts a run with a title, a branch and the defaults", async () => {
    const { status, body: run } = await start();

    expect(status).toBe(201);
    expect(runViewSchema.parse(run)).toEqual(run);
    expect(run).toMatchObject({
      title: "Add search",
      branch: `proofline/add-search-${run.id.slice(-8)}`,
      status: "running",
      autonomy: "standard",
      workflow: "solo",
      budget: { usd: 25, tokens: null },
      usage: { tokens: 0, usd: 0 },
      headCommit: run.baseCommit,
      startedBy: "Owner",
      demo: false,
    });
  });

  test("the same brief started twice at once gets two branches", async () => {
    const [first, second] = await Promise.all([start(), start()]);

    expect([first.status, second.status]).toEqual([201, 201]);
    expect(first.body.branch).not.toBe(second.body.branch);
  });

  test("a budget in tokens leaves the default in dollars standing", async () => {
    expect((await start({ budget: { tokens: 5000 } })).body.budget).toEqual({ usd: 25, tokens: 5000 });
  });

  test.each([
    ["brief", { brief: " " }],
    ["budget.usd", { budget: { usd: 0 } }],
    ["autonomy", { autonomy: "reckless" }],
  ])("a bad %s is refused by name", async (field, request) => {
    const { status, body } = await start(request);

    expect(status).toBe(400);
    expect(body.error.message).toContain(`${field}:`);
  });

  test("each command shows in the next reading of the run", async () => {
    const { id } = (await start()).body;
    const post = (action, body) => call(owner, "POST", `/runs/${id}/${action}`, body);

    await post("pause");
    expect((await get(id)).status).toBe("paused");
    await post("resume");
    expect((await get(id)).status).toBe("running");
    await call(owner, "PATCH", `/runs/${id}`, { budget: { usd: 40 } });
    expect((await get(id)).budget.usd).toBe(40);
    const message = (await post("messages", { text: "Use <b>no</b> library" })).body;
    expect((await get(id)).messages[0]).toMatchObject({ ...message, author: "Owner", text: "Use <b>no</b> library" });
    await post("cancel");
    expect((await get(id)).status).toBe("cancelled");
    expect((await post("resume")).status).toBe(409);
  });
});

describe("a checkpoint", () => {
  test("that is closed names who was first", async () => {
    const run = await aStoredRun(owner.orgId);
    const resolution = { summary: "Approved", text: null, by: "Reviewer" };
    const checkpoint = await run.add("checkpoint", { status: "closed", resolution });

    const { status, body } = await answer(owner, checkpoint, { decision: "approve" });

    expect([status, body.error.message]).toEqual([409, "Reviewer has already answered this: Approved"]);
  });

  test("is no way for a member to raise a budget", async () => {
    const run = await aStoredRun(owner.orgId);
    const checkpoint = await run.add("checkpoint", { type: "budget", subject: { kind: "run_budget", spent: "usd" } });

    expect((await answer(await aMember(owner.orgId, "member"), checkpoint, { decision: "approve" })).status).toBe(403);
  });
});

describe("the demo", () => {
  let demo;
  beforeEach(async () => {
    demo = (await call(owner, "POST", `/orgs/${owner.orgId}/demo`)).body;
  });

  test("starts its own brief in its own project, without a key", () => {
    expect(demo).toMatchObject({
      demo: true,
      brief: DEMO.brief,
      autonomy: "standard",
      status: "running",
      project: { name: DEMO.projectName },
    });
  });

  test("takes no other brief, even with a key", async () => {
    await aProvider(owner);

    const { status, body } = await start({}, demo.project.id);

    expect(status).toBe(409);
    expect(body.error.message).toContain("only its own brief");
  });

  test.each([
    { decision: "reject", text: "Write it in Rust" },
    { decision: "approve", text: "But in Rust" },
    { decision: "answer", option: "Rust" },
  ])("cannot be redirected with %j", async (body) => {
    const run = await aStoredRun(owner.orgId, { projectId: demo.project.id });
    const question = { subject: { kind: "lead" }, options: ["Node", "Rust"], recommendation: "Node" };

    const refusal = await answer(owner, await run.add("checkpoint", question), body);

    expect(refusal.status).toBe(409);
    expect(refusal.body.error.message).toContain("replies are scripted");
  });
});
