import { createServer, request } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { config } from "@/lib/platform/config";
import { startScriptedModel } from "@/lib/scripted-model";
import { after, answer, narrating, refuse, shell, write } from "@/lib/scripted-model/steps";
import { aPerson, aProvider } from "../accounts";
import { listenOnLoopback } from "../loopback";
import { handle } from "../web";
import { aLatch, apiAs, aRun, done, MULTIPLY, review, trivial, withWorker } from "./harness";

withWorker();

const NOTES = { "NOTES.md": "Begun before the limit.\n" };
const healthOf = async (person, vendor) =>
  (await apiAs(person)("GET", `/orgs/${person.orgId}/provider-health`)).providers.find((it) => it.vendor === vendor);

/** The same provider, except that it does not count tokens. */
async function withoutTokenCounting(url) {
  const server = createServer((asked, response) => {
    if (asked.url.includes("count_tokens")) return void response.writeHead(404).end();
    const { method, headers } = asked;
    asked.pipe(
      request(url + asked.url, { method, headers }, (got) => got.pipe(response.writeHead(got.statusCode, got.headers))),
    );
  });
  return `http://${await listenOnLoopback(server)}`;
}

test("limited work moves to another vendor with its files and a summary, and the breaker keeps other runs away", async () => {
  const begin = [narrating("I begin with the notes.", write(NOTES)), refuse(429, { "retry-after": "86400" })];
  const model = {
    triage: trivial,
    executor: ({ vendor }) => (vendor === "anthropic" ? begin : [write(MULTIPLY), done()]),
  };
  const run = await aRun({ vendors: ["anthropic", "openai"], model, request: { vendors: { executor: "anthropic" } } });

  const { headCommit, tasks } = await run.verified();

  expect([await run.read(headCommit, "NOTES.md"), tasks[0].attempts]).toEqual([NOTES["NOTES.md"], 1]);
  expect(run.model.sessions("executor")[1].prompt).toContain("Said: I begin with the notes.");
  expect((await run.api("GET", `/runs/${run.id}/report`)).review).toMatchObject({
    authors: ["anthropic", "openai"],
    reviewers: ["openai"],
    sameVendorTasks: ["T1"],
  });
  expect((await healthOf(run.person, "anthropic")).breaker).toMatchObject({
    summary: "Anthropic is limiting requests.",
  });

  const { phases, decisions } = await run.api("GET", `/runs/${run.id}/history`);
  expect(decisions.map(({ summary }) => summary)).toContain("Hand the work on T1 from Claude Code to Codex");
  const path = `runs/${run.id}/phases/${phases.find(({ kind }) => kind === "execute").id}/stream`;
  const headers = { authorization: `Bearer ${run.person.token}` };
  const download = await (await handle(new Request(`${config().url}/api/v1/${path}`, { headers }))).text();
  const types = download
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line).type);
  expect(types.join(" ")).toMatch(/^proofline\.session .*result proofline\.session .*turn\.completed$/);

  await run.api("DELETE", `/orgs/${run.person.orgId}/providers/openai`);
  const next = await aRun({ person: run.person, vendors: [] });
  await next.until(({ status }) => status === "paused");
  expect(run.model.sessions("triage")).toHaveLength(1);

  await next.post("resume");
  await next.waitFor(() => run.model.sessions("triage").length > 1);
  await next.waitFor(async () => (await healthOf(run.person, "anthropic")).breaker === null);
});

test("after a failover the third vendor reviews, although the first is back", async () => {
  const model = {
    triage: trivial,
    executor: ({ vendor }) =>
      vendor === "anthropic" ? [write(NOTES), refuse(429, { "retry-after": "1" })] : [write(MULTIPLY), done()],
  };
  const run = await aRun({ vendors: ["anthropic", "openai", "google"], model });
  await run.verified();

  expect((await run.api("GET", `/runs/${run.id}/report`)).review).toMatchObject({
    authors: ["anthropic", "openai"],
    reviewers: ["google"],
    sameVendorTasks: [],
  });
});

test("after a change of key, neither a refused history nor missing token counting is held against the vendor", async () => {
  const count = `curl -s --noproxy '*' -o /dev/null -w 'counted: %{http_code}' -H "x-api-key: $ANTHROPIC_API_KEY" -d '{"model":"MODEL"}' $ANTHROPIC_BASE_URL/v1/messages/count_tokens`;
  const executor = ({ nth, model }) =>
    [
      [write(NOTES), after(aLatch().opened, done())],
      [refuse(400, {}, { message: "Invalid `signature` in `thinking` block" })],
      [write(MULTIPLY), shell(count.replace("MODEL", model)), done()],
    ][nth];
  const reviewer = ({ nth }) => [shell(nth === 0 ? "exit 1" : "git log -1"), review(5)];
  const run = await aRun({ vendors: ["anthropic", "openai"], model: { triage: trivial, executor, reviewer } });
  await run.reaches("executor", 2);
  await run.post("pause", { when: "now" });
  const history = () => run.api("GET", `/runs/${run.id}/history`);
  await run.waitFor(async () =>
    (await history()).phases.some(({ kind, status }) => kind === "execute" && status === "held"),
  );

  await aProvider(run.person, "anthropic", {
    apiKey: run.model.key,
    baseUrl: await withoutTokenCounting(run.model.url),
  });
  await run.post("resume");
  const { headCommit, tasks } = await run.verified();

  expect([await run.read(headCommit, "NOTES.md"), tasks[0].attempts]).toEqual([NOTES["NOTES.md"], 1]);
  expect(run.model.sessions("executor")[2].transcript).toMatch(/<earlier-session>.*counted: 404/s);
  expect((await history()).phases.filter(({ repairs }) => repairs.length > 0)).toMatchObject([
    { kind: "execute", vendor: "anthropic", repairs: [expect.stringContaining("refused the earlier conversation")] },
    { kind: "review", vendor: "openai", repairs: [expect.stringContaining("Every tool call failed")] },
  ]);
  expect((await healthOf(run.person, "anthropic")).breaker).toBeNull();
});

test("a provider's test passes only on a real tool call, is metered, and opens and closes the breaker", async () => {
  const person = await aPerson();
  const api = apiAs(person);
  const claim = answer({ ran: true });
  const tries = [[refuse(402)], [claim], [shell("touch tool-call.txt"), claim]];
  const model = await startScriptedModel({ probe: ({ nth }) => tries[nth] });
  onTestFinished(model.stop);
  async function press() {
    await api("POST", `/orgs/${person.orgId}/providers/openai/test`);
    const health = await vi.waitUntil(
      async () => {
        const found = await healthOf(person, "openai");
        return !found.test.underWay && found;
      },
      { timeout: 100_000, interval: 200 },
    );
    return {
      breaker: health.breaker?.summary,
      failed: health.test.checks.find(({ ok }) => !ok)?.detail,
      checks: health.test.checks.length,
    };
  }

  expect(await press()).toEqual({ failed: "The organisation has no OpenAI key.", checks: 3 });
  await aProvider(person, "openai", { apiKey: model.key, baseUrl: model.url });
  expect((await healthOf(person, "openai")).test).toBeNull();
  const noCredit = expect.stringContaining("out of credit");
  expect(await press()).toEqual({ breaker: noCredit, failed: noCredit, checks: 4 });
  expect(await press()).toEqual({ failed: expect.stringContaining("did not run the command"), checks: 4 });
  expect(await press()).toEqual({ checks: 4 });

  expect((await api("GET", `/orgs/${person.orgId}/usage`)).by.project).toMatchObject([
    { name: "Provider tests", tokens: 360 },
  ]);
  await api("PATCH", `/orgs/${person.orgId}`, { monthlyBudget: { tokens: 100 } });
  expect(await press()).toEqual({ failed: expect.stringContaining("monthly budget is spent"), checks: 4 });
});
