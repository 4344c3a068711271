import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { repositoryOf } from "@/lib/git/repository";
import { createToken } from "@/lib/operations/tokens/create-token";
import { startScriptedModel } from "@/lib/scripted-model";
import { answer } from "@/lib/scripted-model/steps";
import { anOrganisation, aPerson, aProject, aProvider } from "@/test/accounts";
import { BRIEF, HONEST_MODEL, PROJECT, pushToMain, watching, withWorker } from "@/test/runs/harness";
import { aStoredRun } from "@/test/stored-run";
import { call, cookieOf, startWeb } from "@/test/web";

withWorker();
const web = await startWeb();
const url = new URL("/api/mcp", web.url);
afterAll(() => web.close());

/** The official client, as an editor holds it. `tool` gives a tool's text, and rejects with that of its error. */
async function anEditor({ token }) {
  const client = new Client({ name: "editor", version: "1" });
  await client.connect(
    new StreamableHTTPClientTransport(url, { requestInit: { headers: { authorization: `Bearer ${token}` } } }),
  );
  onTestFinished(() => client.close());
  async function tool(name, input = {}) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(content[0].text);
    return content[0].text;
  }
  return { client, tool, read: async (name, input?) => JSON.parse(await tool(name, input)) };
}

test("an editor's agent finds a project, starts a run, talks to its lead, follows it and fetches the report", async () => {
  const person = await aPerson();
  const reply = {
    action: "checkpoint",
    checkpoint_type: "informational",
    reply: "Two tasks.",
    reasoning: "A question.",
    confidence: "high",
  };
  const model = await startScriptedModel({ ...HONEST_MODEL, lead: () => [answer(reply)] });
  onTestFinished(() => model.stop());
  await aProvider(person, "openai", { apiKey: model.key, baseUrl: model.url });
  await aProject(person, "Shop");
  await pushToMain(repositoryOf(person.orgId, (await aProject(person, "Calculator")).id), PROJECT);
  const { tool, read } = await anEditor(person);

  const { projects } = await read("find_projects", { search: "calc" });
  expect(projects).toMatchObject([{ name: "Calculator" }]);
  const request = { project_id: projects[0].id, brief: BRIEF, budget_usd: 10, idempotency_key: "once" };
  const { id: run_id } = await read("start_run", request);
  await read("start_run", request);
  expect((await read("list_runs", { project_id: projects[0].id })).runs).toMatchObject([{ id: run_id }]);

  async function follow(holds) {
    const state = await read("get_run", { run_id, wait_seconds: 50 });
    expect(model.problems).toEqual([]);
    return holds(state) ? state : follow(holds);
  }
  const waiting = await follow(({ status }) => status !== "running");
  expect(waiting).toMatchObject({ status: "waiting", budgetUsd: 10, waitsOn: [{ type: "plan" }] });

  await tool("send_message", { run_id, text: "How many tasks are there?" });
  expect((await follow(({ leadOwesReply }) => !leadOwesReply)).latestMessages).toMatchObject([
    { from: "user", author: person.name },
    { from: "lead", text: "Two tasks." },
  ]);

  const run = watching(person, run_id, model);
  await run.answer(await run.checkpoint("plan"));
  const end = await follow(({ status }) => status !== "running");
  expect(end).toMatchObject({ status: "verified", nextStep: expect.stringContaining("get_report") });
  const report = await tool("get_report", { run_id });
  expect(report).toContain("Verified");
  expect(await tool("get_report", { run_id, offset: 10 })).toBe(report.slice(10));

  // A real run's records, which `call` holds against their schemas.
  for (const record of ["log?limit=1000", "history", "proof", "plans", "changes", "report"])
    await run.api("GET", `/runs/${run_id}/${record}`);
});

test("a token's limits hold for every tool", async () => {
  const person = await aPerson();
  const { id: project_id } = await aProject(person);
  const commit = await pushToMain(repositoryOf(person.orgId, project_id), PROJECT);
  const stored = { projectId: project_id, baseCommit: commit, headCommit: commit, status: "paused" };
  const { runId: run_id } = await aStoredRun(person.orgId, stored);
  const reading = await anEditor(await createToken(person, { name: "Reading", readOnly: true }));
  const elsewhere = await anEditor(
    await createToken(person, { name: "Elsewhere", orgId: (await anOrganisation(person)).id }),
  );
  const input = { run_id, project_id, brief: "Add search", text: "Hello" };

  expect((await elsewhere.read("find_projects")).projects).toEqual([]);
  for (const { name, annotations } of (await reading.client.listTools()).tools) {
    if (annotations.readOnlyHint) await reading.tool(name, input);
    else await expect(reading.tool(name, input), name).rejects.toThrow("This token can only read");
    if (name !== "find_projects") await expect(elsewhere.tool(name, input), name).rejects.toThrow(/^There is no such/);
  }
});

test("a token that is revoked during a wait is told nothing more", async () => {
  const person = await aPerson();
  const { runId } = await aStoredRun(person.orgId, { status: "paused" });
  const token = await createToken(person, { name: "Editor" });
  const { tool } = await anEditor(token);

  const waiting = tool("get_run", { run_id: runId, wait_seconds: 50 }).catch((error) => error.message);
  await vi.waitUntil(
    async () => (await call(person, "GET", `/orgs/${person.orgId}/limits`)).body.streams.used > 0,
    30_000,
  );
  await call(person, "DELETE", `/tokens/${token.id}`);
  await call(person, "POST", `/runs/${runId}/cancel`);

  expect(await waiting).toMatch(/has been deleted/);
  await expect(tool("find_projects")).rejects.toMatchObject({ code: 401 });
});

test("bad input is answered with its cause, and only a token from no other site gets in", async () => {
  const person = await aPerson();
  const { tool } = await anEditor(person);
  const post = async (headers, body = "{}") => (await fetch(url, { method: "POST", headers, body })).status;
  const authorization = `Bearer ${person.token}`;

  await expect(tool("start_run", { project_id: "x", brief: " " })).rejects.toThrow("Say what you want built.");
  await expect(tool("get_run", { run_id: "\0" })).rejects.toThrow("There is no such run.");
  await expect(tool("get_run", {})).rejects.toThrow(/run_id/);
  expect(await post({ cookie: await cookieOf(person) })).toBe(401);
  expect(await post({ authorization, origin: "https://elsewhere.example" })).toBe(403);
  expect(await post({ authorization }, "{")).toBe(400);
});
