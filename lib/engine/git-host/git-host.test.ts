import { createHmac } from "node:crypto";
import { beforeEach, describe, expect, test } from "vitest";
import { repositoryOf } from "@/lib/git/repository";
import { acrossOrganisations, inOrganisation } from "@/lib/platform/database/transactions";
import { aMember } from "@/test/accounts";
import { aGitHub, anImportedProject, withTrustedCertificate } from "@/test/git-hosts";
import { undescribedFields } from "@/test/git-hosts/github-description";
import { commitFiles } from "@/test/repositories";
import { aStoredRun } from "@/test/stored-run";
import { call, handle } from "@/test/web";
import { applyInput } from "../apply-input";
import { postIssueComments } from "./issue-comments";
import { openPullRequests } from "./pull-requests";

const certificate = withTrustedCertificate();
let github, person, project;

beforeEach(async () => {
  await acrossOrganisations((tx) => tx.project.deleteMany());
  github = await aGitHub(certificate);
  ({ person, project } = await anImportedProject(github, { kind: "github" }));
});

const stored = (work) => inOrganisation(person.orgId, work);
const onProject = (method, path, body?) => call(person, method, `/projects/${project.id}${path}`, body);
const timePasses = (table) =>
  stored((tx) => tx[table].updateMany({ where: { dueAt: { not: null } }, data: { dueAt: new Date(0) } }));

describe("a pull request", () => {
  const commitOn = (parent, files) => commitFiles(repositoryOf(person.orgId, project.id), files, parent);

  async function aFinishedRun(given = {}) {
    const baseCommit = project.headCommit;
    const headCommit = await commitOn(baseCommit, { "search.js": "" });
    const agenda = { allowedSecrets: [], approvedTests: [] };
    const fields = { projectId: project.id, status: "verified", baseCommit, headCommit, agenda, ...given };
    const { runId, add } = await aStoredRun(person.orgId, fields);
    const path = `/runs/${runId}/pull-request`;
    const state = async () => (await call(person, "GET", path)).body.pullRequest;
    const ask = () => call(person, "POST", path);
    const work = () => openPullRequests().then(state);
    return { runId, headCommit, add, ask, work, open: () => ask().then(work), branch: `proofline/${runId}` };
  }

  test("is opened once, however many ask and however many workers take it", async () => {
    const run = await aFinishedRun();
    await Promise.all([run.ask(), run.ask(), run.ask()]);
    await Promise.all([run.work(), run.work()]);

    expect(await run.open()).toEqual({ status: "opened", number: 100, url: `${github.page}/pull/100`, problem: null });
    expect(github.pulls).toMatchObject([{ head: run.branch, base: "main", title: "Add search" }]);
    expect(github.git("rev-parse", run.branch)).toBe(run.headCommit);
    expect(github.statuses.at(-1)).toMatchObject({ sha: run.headCommit, state: "success" });
  });

  test("whose answer was lost is found by the next try, which waits its turn", async () => {
    const run = await aFinishedRun();
    github.mishaps["pulls/create"] = { status: 502, done: true };
    expect(await run.open()).toMatchObject({ status: "opening", problem: "The host answered 502." });
    expect(await openPullRequests()).toBe(false);

    await timePasses("pullRequest");
    expect(await run.work()).toMatchObject({ status: "opened", number: 100, problem: null });
    expect(github.pulls).toHaveLength(1);
  });

  test("waits out a rate limit, but leaves a refusal to people and never shows the token", async () => {
    const run = await aFinishedRun();
    github.mishaps["pulls/list"] = { status: 403, headers: { "x-ratelimit-remaining": "0" } };
    expect(await run.open()).toMatchObject({ status: "opening" });

    github.mishaps["repos/create-commit-status"] = { status: 403, message: `No statuses for ${github.token}` };
    const problem = expect.stringContaining("403: No statuses for [token].");
    expect(await run.open()).toMatchObject({ status: "failed", number: 100, problem });
    expect(await run.open()).toMatchObject({ status: "opened", number: 100 });
  });

  test("of an unverified run with a 200 KB report has a failing status, and a summary that keeps the verdict", async () => {
    const run = await aFinishedRun({ status: "unverified", brief: "Search. ".repeat(25_000) });
    await run.add("criterion");
    await run.open();

    expect(github.statuses).toMatchObject([{ state: "failure", description: expect.stringMatching(/^Not verified/) }]);
    expect(github.pulls[0].body).toMatch(/\?tab=report[^]*Not verified[^]*## Not proven\n\n- C1: It works/);
    expect(github.pulls[0].body.length).toBeLessThan(2000);
  });

  test("goes into the run's base branch only where the upstream has that", async () => {
    github.git("branch", "release");
    for (const baseBranch of ["release", "only-here"]) await (await aFinishedRun({ baseBranch })).open();
    expect(github.pulls.map(({ base }) => base)).toEqual(["release", "main"]);
  });

  test("follows a run that did more work, but never overwrites people's commits nor revives a closed one", async () => {
    const run = await aFinishedRun();
    await run.open();
    const moveOn = async (parent) => {
      const headCommit = await commitOn(parent, { [parent]: "" });
      await stored((tx) => tx.run.update({ where: { id: run.runId }, data: { headCommit } }));
      return headCommit;
    };
    const second = await moveOn(run.headCommit);
    await run.open();
    expect([github.git("rev-parse", run.branch), github.pulls[0].body]).toEqual([
      second,
      expect.stringContaining(second),
    ]);

    const theirs = github.git("commit-tree", "-p", second, "-m", "A fix", `${second}^{tree}`);
    github.git("branch", "--force", run.branch, theirs);
    await moveOn(second);
    expect((await run.open()).problem).toMatch(/holds commits that the run does not have/);
    expect(github.git("rev-parse", run.branch)).toBe(theirs);

    github.pulls[0].state = "closed";
    github.git("branch", "-D", run.branch);
    expect((await run.open()).problem).toMatch(/closed or merged/);
    expect([github.git("branch", "--list", run.branch), github.pulls.length]).toEqual(["", 1]);
  });

  test("stops saying verified when its run is sent back, and fails when that is cancelled", async () => {
    const run = await aFinishedRun();
    await run.open();
    const by = { id: person.id, name: person.name };
    await applyInput(person.orgId, run.runId, { type: "run.reopen", by, text: "Search titles too." });
    expect(await run.work()).toMatchObject({ status: "opened", problem: null });
    expect(github.statuses.at(-1)).toMatchObject({ sha: run.headCommit, state: "pending" });
    expect(github.pulls[0].body).toContain("Not verified: this run has not finished");

    await call(person, "POST", `/runs/${run.runId}/cancel`);
    await run.work();
    expect(github.statuses.at(-1)).toMatchObject({ sha: run.headCommit, state: "failure" });
  });

  test("is refused at once for a run or a project that cannot have one", async () => {
    const run = await aFinishedRun();
    const refusal = async (given) => (await (await aFinishedRun(given)).ask()).body.error.message;
    expect(await refusal({ status: "running" })).toMatch(/Only a run that is verified/);
    expect(await refusal({ parentId: run.runId })).toMatch(/whole run/);
    expect(await refusal({ headCommit: project.headCommit })).toMatch(/changed nothing/);
    await stored((tx) => tx.project.updateMany({ data: { sealedImportToken: null } }));
    expect(await refusal({})).toMatch(/no token/);
    await onProject("DELETE", "/upstream");
    expect(await refusal({})).toMatch(/no upstream/);
  });
});

test("the host's API is behind the address guard, and must be of the kind that is named", async () => {
  expect((await onProject("PATCH", "/git-host", { kind: "gitea" })).body.error.message).toMatch(/Gitea's API.* 404/);

  const unlisted = (url) => url.replace("127.0.0.1", "127.0.0.2");
  await stored((tx) =>
    tx.project.updateMany({ data: { importUrl: unlisted(project.importUrl), sealedImportToken: null } }),
  );
  const { body } = await onProject("POST", "/runs", { brief: unlisted(`${github.page}/issues/1`) });
  expect(body.error.message).toMatch(/127.0.0.2 is not a public address/);
});

test("a brief that is an issue's address becomes its text, and one comment follows the run", async () => {
  github.issues.push(
    { number: 1, title: "Add search", body: "@docs/missing.md" },
    { number: 2, title: "", pull_request: {} },
  );
  const start = async (brief) => (await onProject("POST", "/runs", { brief })).body;
  expect((await start(`${github.page}/issues/2`)).error.message).toMatch(/is a pull request/);
  expect((await start(`${github.page}/issues/3`)).error.message).toMatch(/could not be read.* 404/);
  expect((await start("https://127.0.0.1:1/team/arithmetic/issues/1")).error.message).toMatch(/only from the host/);

  const { id } = await start(` ${github.page}/issues/1#issuecomment-5\n`);
  const { brief } = await stored((tx) => tx.run.findUniqueOrThrow({ where: { id } }));
  expect(brief).toBe(`# Add search\n\n@docs/missing.md\n\nThis brief is the issue ${github.page}/issues/1`);
  github.mishaps["issues/create-comment"] = { status: 500, done: true };
  await postIssueComments();
  await timePasses("issueRun");
  await postIssueComments();
  expect(github.comments).toMatchObject([{ issue: 1, body: expect.stringContaining(`/runs/${id})`) }]);

  await call(person, "POST", `/runs/${id}/cancel`);
  await postIssueComments();
  expect(github.comments).toMatchObject([{ body: expect.stringContaining("was cancelled") }]);
});

describe("a label", () => {
  let hook;
  beforeEach(async () => void (hook = (await onProject("POST", "/git-host/webhook")).body));

  const labelled = (at = "2030-01-01T00:00:00Z") => ({
    action: "labeled",
    label: { name: "proofline" },
    sender: { login: "maintainer" },
    repository: { full_name: "team/arithmetic" },
    issue: { number: 4, state: "open", user: { login: "author" }, title: "Add search", body: null, updated_at: at },
  });
  const runs = async () => (await onProject("GET", "/runs")).body.runs;

  async function deliver(payload, { secret = hook.secret, asForm = false } = {}) {
    const json = JSON.stringify(payload);
    const body = asForm ? String(new URLSearchParams({ payload: json })) : json;
    const headers = {
      "content-type": asForm ? "application/x-www-form-urlencoded" : "application/json",
      "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
    };
    return (await handle(new Request(hook.url, { method: "POST", headers, body }))).status;
  }

  test("starts one run however often it is delivered, and another only if it is put on after that has ended", async () => {
    expect(undescribedFields("issues-labeled", labelled())).toEqual([]);
    const together = [deliver(labelled()), deliver(labelled()), deliver(labelled(), { asForm: true })];
    expect(await Promise.all(together)).toEqual([200, 200, 200]);
    const meanwhile = labelled("2030-01-01T00:01:00Z");
    await deliver(meanwhile);
    await call(person, "POST", `/runs/${(await runs())[0].id}/cancel`);
    for (const again of [labelled(), meanwhile]) await deliver(again);
    await postIssueComments();
    expect([(await runs()).length, github.comments.length]).toEqual([1, 1]);

    await deliver(labelled("2030-01-02T00:00:00Z"), { asForm: true });
    expect(await runs()).toHaveLength(2);
  });

  test("from the issue's own author, as a template gives it, counts only if they may label any issue", async () => {
    const own = { ...labelled(), sender: { login: "author" } };
    for (const access of [undefined, { permission: "read", role_name: "read" }]) {
      github.access.author = access;
      expect([await deliver(own), await runs()]).toEqual([200, []]);
    }

    github.access.author = { permission: "read", role_name: "triage" };
    await deliver(own);
    expect(await runs()).toHaveLength(1);
  });

  test("counts only with the present secret, which is never read back", async () => {
    const old = hook.secret;
    hook = (await onProject("POST", "/git-host/webhook")).body;
    for (const secret of [old, ""]) expect(await deliver(labelled(), { secret })).toBe(401);
    const kept = [(await onProject("GET", "/git-host")).body, await stored((tx) => tx.gitHost.findMany())];
    expect(JSON.stringify(kept)).not.toContain(hook.secret);

    await onProject("DELETE", "/git-host/webhook");
    expect(await deliver(labelled())).toBe(401);
    expect(await runs()).toEqual([]);
  });

  test("that cannot start a run says why on the issue, and starts it when it is delivered again", async () => {
    const admin = await aMember(person.orgId, "admin");
    hook = (await call(admin, "POST", `/projects/${project.id}/git-host/webhook`)).body;
    await call(person, "DELETE", `/orgs/${person.orgId}/members/${admin.id}`);
    expect(await deliver(labelled())).toBe(409);
    await postIssueComments();
    expect(github.comments).toMatchObject([{ issue: 4, body: expect.stringContaining("may no longer start runs") }]);

    hook = (await onProject("POST", "/git-host/webhook")).body;
    await deliver(labelled());
    await postIssueComments();
    expect(github.comments).toMatchObject([{ body: expect.stringContaining(`/runs/${(await runs())[0].id})`) }]);
  });
});
