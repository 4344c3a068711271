import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { startScriptedModel } from "@/lib/scripted-model";
import { after, write } from "@/lib/scripted-model/steps";
import { findMicromamba } from "@/lib/sessions/host-tools";
import { aProvider } from "../accounts";
import { aGitHub, anImportedProject, withTrustedCertificate } from "../git-hosts";
import { startGitea } from "../git-hosts/gitea";
import { listenOnLoopback } from "../loopback";
import { handle } from "../web";
import { aReceiver } from "../webhook-receiver";
import {
  aLatch,
  apiAs,
  aRun,
  BRIEF,
  criteria,
  done,
  HONEST_MODEL,
  MULTIPLIES,
  MULTIPLY,
  plan,
  PROJECT,
  task,
  watching,
  withWorker,
} from "./harness";

withWorker();
const certificate = withTrustedCertificate();

const soon = (look) => vi.waitFor(look, { timeout: 120_000, interval: 250 });

const pullRequestAtRest = (run) =>
  soon(async () => {
    const { pullRequest } = await run.api("GET", `/runs/${run.id}/pull-request`);
    expect(pullRequest.status, `Its last try: ${pullRequest.problem}`).not.toBe("opening");
    return pullRequest;
  });

/** Passes the host's deliveries on to Proofline, and keeps them so that they can be sent again. */
async function aRelay(url) {
  const deliveries = [];
  const send = async (delivery) => (await handle(new Request(url, { method: "POST", ...delivery }))).json();
  const server = createServer(async (request, response) => {
    const delivery = { headers: request.headers, body: await buffer(request) };
    deliveries.push({ answer: await send(delivery), again: () => send(delivery) });
    response.end();
  });
  return { url: `http://${await listenOnLoopback(server)}`, deliveries };
}

test.runIf(findMicromamba())(
  "a label on a Gitea issue leads to one run, one comment and one pull request",
  async () => {
    const gitea = await startGitea(certificate);
    onTestFinished(gitea.stop);
    const repository = (method, path, body?) => gitea.api(method, `/repos/team/arithmetic${path}`, body);
    await gitea.api("POST", "/user/repos", { name: "arithmetic", private: true, default_branch: "trunk" });
    const files = Object.entries(PROJECT).map(([path, text]) => ({ operation: "create", path, content: btoa(text) }));
    await repository("POST", "/contents", { files, new_branch: "trunk" });
    const page = `${gitea.url}/team/arithmetic`;
    const { person, project } = await anImportedProject(
      { page, token: gitea.token },
      { kind: "gitea", labelledRuns: { autonomy: "full", budgetUsd: 7 } },
    );
    const api = apiAs(person);

    const commented = aLatch();
    const meddling = { ...MULTIPLIES, criterion: { ...MULTIPLIES.criterion, text: "It multiplies, @team. Fixes #2" } };
    const model = await startScriptedModel({
      ...HONEST_MODEL,
      criteria: () => [criteria(meddling)],
      executor: () => [after(commented.opened, write(MULTIPLY)), done()],
    });
    onTestFinished(model.stop);
    await aProvider(person, "openai", { apiKey: model.key, baseUrl: model.url });
    const receiver = await aReceiver(person);
    const { url, secret } = await api("POST", `/projects/${project.id}/git-host/webhook`);
    const relay = await aRelay(url);
    const config = { url: relay.url, secret, content_type: "json" };
    await repository("POST", "/hooks", { type: "gitea", active: true, events: ["issue_label"], config });

    await repository("POST", "/issues", { title: "Multiply", body: `${BRIEF}\r\n\r\n@team` });
    await repository("POST", "/issues", { title: "Something else" });
    const label = async (name) => {
      const { id } = await repository("POST", "/labels", { name, color: "#0000ff" });
      const count = relay.deliveries.length;
      await repository("POST", "/issues/1/labels", { labels: [id] });
      return soon(() => relay.deliveries[count].answer.message);
    };
    expect(await label("proofline")).toBe("A run has started.");
    const runs = async () => (await api("GET", `/projects/${project.id}/runs`)).runs;
    const run = watching(person, (await runs())[0].id, model);
    const commentSays = (words) =>
      soon(async () =>
        expect(await repository("GET", "/issues/1/comments")).toMatchObject([{ body: expect.stringContaining(words) }]),
      );
    await commentSays(`[Follow the run](http://127.0.0.1:3000/runs/${run.id})`);
    commented.open();

    const { title, budget, branch, headCommit } = await run.verified();
    expect([title, budget.usd]).toEqual(["Multiply", 7]);
    expect(await pullRequestAtRest(run)).toEqual({
      status: "opened",
      number: 3,
      url: `${page}/pulls/3`,
      problem: null,
    });
    await commentSays(`?tab=report) · [Review the pull request](${page}/pulls/3)`);
    expect(await repository("GET", `/commits/${headCommit}/statuses`)).toMatchObject([
      { status: "success", context: "proofline" },
    ]);

    // As after a crash that came before the pull request was recorded.
    await inOrganisation(person.orgId, (tx) => tx.pullRequest.updateMany({ data: { number: null, url: null } }));
    await run.post("pull-request");
    expect(await pullRequestAtRest(run)).toMatchObject({ status: "opened", number: 3 });
    expect(await relay.deliveries[0].again()).toEqual({ message: "Nothing to do: the issue has its run already." });
    expect(await label("urgent")).toMatch(/^Nothing to do/);
    expect(await runs()).toHaveLength(1);
    const pulls = await repository("GET", "/pulls?state=all");
    expect(pulls).toMatchObject([
      { title: "Multiply", head: { ref: branch, sha: headCommit }, base: { ref: "trunk" } },
    ]);
    expect(pulls[0].body).toMatch(/^Closes #1\.[^]*\*\*Verified at[^]*## Criteria/);

    const render = (text) => repository("POST", "/markup", { text, mode: "comment" });
    const rendered = await render(pulls[0].body);
    expect(rendered).toContain("/team/arithmetic/issues/1");
    expect(rendered).not.toMatch(/class="mention"|href="[^"]*\/team"|issues\/2/);
    expect(await render("@team, see #2")).toMatch(/href="[^"]*\/team"[^]*issues\/2/);
    expect(await repository("GET", "/issues/2/timeline")).toBeNull();
    await soon(() =>
      expect([...new Set(receiver.events().map(({ type }) => type))].sort()).toEqual([
        "pull_request.opened",
        "run.finished",
        "run.started",
      ]),
    );

    const second = await api("POST", `/projects/${project.id}/runs`, { brief: `${page}/issues/2` });
    await api("POST", `/runs/${second.id}/cancel`);
    expect(second.title).toBe("Something else");
  },
);

test("a remote that refuses workflow files is warned of with the plan, and its refusal leaves the run verified", async () => {
  const github = await aGitHub(certificate);
  const { person, project } = await anImportedProject(github, { kind: "github", pullRequests: "automatic" });
  const receiver = await aReceiver(person, { events: ["pull_request.failed"] });
  const workflow = ".github/workflows/test.yml";
  const model = {
    planner: () => [plan(task("T1", { expected_files: ["src/multiply.js", workflow] }))],
    executor: () => [write({ ...MULTIPLY, [workflow]: "on: push\n" }), done()],
  };
  const run = await aRun({ person, project, files: null, vendors: ["openai"], model });

  const { messages, headCommit, branch } = await run.verified();
  expect(messages.filter(({ text }) => text.includes("`.github/workflows/`, in T1"))).toHaveLength(1);
  const problem = "The host refused the push: this token may not change .github/workflows; pre-receive hook declined";
  expect(await pullRequestAtRest(run)).toEqual({ status: "failed", number: null, url: null, problem });
  await soon(() => expect(receiver.events()).toMatchObject([{ data: { problem, run: { status: "verified" } } }]));

  const history = () => run.api("GET", `/runs/${run.id}/history`);
  const before = await history();
  github.mayChangeWorkflows = true;
  await run.post("pull-request");
  expect(await pullRequestAtRest(run)).toMatchObject({ status: "opened", url: `${github.page}/pull/100` });
  expect(github.git("rev-parse", branch)).toBe(headCommit);
  expect(github.statuses).toMatchObject([{ sha: headCommit, state: "success" }]);
  expect(await history()).toEqual(before);
  await run.verified();
});
