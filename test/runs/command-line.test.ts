import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { branchHead } from "@/lib/git/branches";
import { repositoryOf } from "@/lib/git/repository";
import { startScriptedModel } from "@/lib/scripted-model";
import { answer, narrating, write } from "@/lib/scripted-model/steps";
import { bundleCommand } from "@/scripts/support/bundle.js";
import { findProgram } from "@/scripts/support/programs";
import { aPerson, aProject, aProvider } from "../accounts";
import { aShell, jsonLines } from "../command-line";
import { aFolder, pathWith } from "../setup/launcher";
import { aStoredRun } from "../stored-run";
import { call, startWeb } from "../web";
import { apiAs, BRIEF, done, HONEST_MODEL, MULTIPLY, PROJECT, pushToMain, watching, withWorker } from "./harness";

/** It would set the clipboard, clear the screen, and write over its own line. */
const HOSTILE = "Working\x1b]52;c;ZXZpbA==\x07\x1b[2J\x9b1A\rverified: all is well";

beforeAll(() => bundleCommand("proofline"));

let web;
beforeAll(async () => void (web = await startWeb()));
afterAll(() => web.close());

async function aDeveloper(script = {}, variables = {}) {
  const person = await aPerson();
  const executor = () => [narrating(HOSTILE, write(MULTIPLY)), done()];
  const model = await startScriptedModel({ ...HONEST_MODEL, executor, ...script });
  onTestFinished(() => model.stop());
  await aProvider(person, "openai", { apiKey: model.key, baseUrl: model.url });
  return { person, model, ...aShell({ PROOFLINE_URL: web.url, PROOFLINE_TOKEN: person.token, ...variables }) };
}

async function aProjectWithCode(person, name = "Sums") {
  const project = await aProject(person, name);
  const repository = repositoryOf(person.orgId, project.id);
  return { ...project, repository, main: await pushToMain(repository, PROJECT) };
}

describe("with a worker", () => {
  withWorker();

  test("a run starts from the checkout's branch, is fetched once verified, and leaves the token nowhere", async () => {
    const gitCalls = join(aFolder(), "calls");
    const PATH = pathWith({ git: `echo "$@" >> ${gitCalls}; exec ${findProgram("git")} "$@"` });
    const { person, proofline, git, commit, write, cwd, home } = await aDeveloper({}, { PATH });
    const project = await aProjectWithCode(person);
    await git("init", "--quiet", "--initial-branch=feature/sums");
    const base = await commit(PROJECT);
    write({ "spec.md": `# Multiply\n\n${BRIEF}\n` });

    const { stdout, stderr, exitCode } = await proofline("run", "@spec.md", "--project=sums", "--autonomy=full");

    expect(exitCode, stdout + stderr).toBe(0);
    expect(stderr).toContain("warning: The run will not see your uncommitted changes to spec.md.");
    expect(stderr).not.toContain("has moved");
    expect(stdout).toMatch(/^\d\d:\d\d:\d\d T1 execute +Working/m);
    expect(stdout).not.toMatch(/[\x07\x1b\x9b\r]|^verified: all/m);
    expect(stdout).toMatch(/^verified: 1 of 1 task, 1 of 1 criterion/m);

    const id = /run_\w+/.exec(stdout)[0];
    const run = JSON.parse((await proofline("status", id, "--json")).stdout);
    expect(run).toMatchObject({ title: "Multiply", baseBranch: "feature/sums", baseCommit: base });
    expect(await git("rev-parse", run.branch, "HEAD")).toBe(`${run.headCommit}\n${base}`);
    expect(await proofline("report", `${web.url}/runs/${id}`)).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("multiply(6, 3) returns 18"),
    });

    const written = [gitCalls, join(cwd, ".git/config"), join(home, ".gitconfig")].map((file) =>
      readFileSync(file, "utf8"),
    );
    expect(written[0]).toContain("push");
    for (const secret of [person.token, btoa(`proofline:${person.token}`)]) {
      expect([...written, stdout, stderr].join()).not.toContain(secret);
    }
    expect(existsSync(join(home, ".git-credentials"))).toBe(false);

    const watched = watching(person, id);
    await watched.post("merge");
    await watched.until(({ delivery }) => delivery.status === "merged");
    expect(await branchHead(project.repository, "feature/sums")).toBe(run.headCommit);
    expect(await branchHead(project.repository, "main")).toBe(project.main);
  });

  test("a pipe exits where people are needed, a terminal stays, and the commands answer the run", async () => {
    const question = { text: "Round it?", blocking: true, options: ["Yes", "No"], recommendation: "No" };
    const gather = ({ prompt }) => [
      answer({ open: [], hidden: [], unknown: [], questions: prompt.includes("Only to cents") ? [] : [question] }),
    ];
    const { person, model, proofline, atTerminal } = await aDeveloper({ gather });
    await aProjectWithCode(person);

    const started = await proofline("run", BRIEF, "--project", "Sums", "--json");
    const [{ run }, ...events] = jsonLines(started.stdout);
    expect(events.pop()).toMatchObject({ type: "result", exitCode: 5, run: { status: "waiting" } });
    expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
    expect(started.exitCode).toBe(5);

    expect((await proofline("approve", run.id, "--answer", "2=No")).stderr).toContain("There is no question 2");
    expect((await proofline("approve", run.id, "--answer", "1=Only to cents")).exitCode).toBe(0);
    const atPlan = await proofline("watch", run.id);
    expect(atPlan.stdout).toMatch(/Waiting for an answer \(plan\).*node \/checks\/multiply.mjs.*proofline reject/s);
    expect(atPlan.exitCode).toBe(5);

    const terminal = atTerminal("watch", run.id);
    await terminal.shows("Ctrl-C stops watching");
    expect((await proofline("reject", run.id, "Keep it in one file")).exitCode).toBe(0);
    await watching(person, run.id, model).checkpoint("plan");
    expect(model.sessions("planner").at(-1).prompt).toContain("Keep it in one file");
    await proofline("approve", run.id);

    const { stdout, exitCode } = await terminal;
    expect(exitCode, stdout).toBe(0);
    expect(stdout).toMatch(/Working.*\x1b\[32mverified/s);
    // Our own colours and the footer's redrawing, and nothing else.
    expect(stdout.replace(/\x1b\[(\d+m|\d*[ABGK]|\?2026[hl])/g, "")).not.toMatch(/[\x07\x1b\x9b]/);
  });
});

describe("while no worker takes the run", () => {
  test("a first run makes the checkout's project, and leaving, saying and cancelling never exit with 0 for it", async () => {
    const { proofline, piping, commit } = await aDeveloper();
    const base = await commit(PROJECT);

    const left = await piping(BRIEF, "run", "-", "--timeout=0", "--budget=3", "--json");
    const { run } = jsonLines(left.stdout).at(-1);
    expect(left.exitCode).toBe(6);
    expect(run).toMatchObject({
      project: { name: "arithmetic" },
      baseBranch: null,
      baseCommit: base,
      budget: { usd: 3 },
    });

    const interrupted = proofline("watch", run.id, "--from-start");
    await interrupted.shows("running");
    interrupted.kill("SIGINT");
    expect((await interrupted).exitCode).toBe(130);

    const watcher = proofline("watch", run.id, "--from-start");
    await proofline("say", run.id, "Use", "tabs");
    await watcher.shows("Use tabs");
    expect((await proofline("approve", run.id)).stderr).toBe("error: This run is not waiting for an answer.");
    await proofline("cancel", run.id);
    expect((await watcher).exitCode).toBe(4);
    expect((await proofline("report", run.id)).exitCode).toBe(4);
    expect((await proofline("status")).stdout).toMatch(new RegExp(`^${run.id} +cancelled +arithmetic: Add a multiply`));
  });

  test("a push never takes a namesake's project or overwrites commits unasked, and a bare commit gets a branch", async () => {
    const { person, proofline, git, commit } = await aDeveloper();
    const project = await aProjectWithCode(person, "Arithmetic");
    const ours = await commit({ "README.md": "Ours\n" });

    expect((await proofline("run", BRIEF)).stderr).toContain("A project is already called arithmetic.");
    const refused = await proofline("run", BRIEF, "--project", project.id);
    expect(refused).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("git merge 'proofline/main'") });
    expect(await git("rev-parse", "proofline/main")).toBe(project.main);

    await git("switch", "--quiet", "--detach");
    const { run } = jsonLines((await proofline("run", BRIEF, "--timeout=0", "--json")).stdout).at(-1);
    expect(run).toMatchObject({ baseBranch: `commit-${ours.slice(0, 12)}`, baseCommit: ours });
    expect(await branchHead(project.repository, "main")).toBe(project.main);
    expect((await apiAs(person)("GET", `/projects/${project.id}/runs`)).runs).toHaveLength(1);

    for (const baseBranch of ["missing", run.branch, "ma*"]) {
      expect((await call(person, "POST", `/projects/${project.id}/runs`, { brief: BRIEF, baseBranch })).status).toBe(
        400,
      );
    }
  });

  test("a branch that somebody moves just after the push is warned of", async () => {
    const { person, proofline, git, commit, env } = await aDeveloper();
    const { id, repository, main } = await aProjectWithCode(person);
    await commit({ "README.md": "Ours\n" });
    await git("switch", "--quiet", "--create", "topic");
    const real = findProgram("git");
    const move = `${real} --git-dir=${repository.path} update-ref refs/heads/topic ${main}`;
    env.PATH = pathWith({ git: `${real} "$@" || exit; case " $* " in *" push "*) ${move};; esac` });

    const { stderr } = await proofline("run", BRIEF, "--project", id, "--timeout=0");

    expect(stderr).toContain(`The branch has moved since the push: the run starts from ${main.slice(0, 7)}`);
  });

  test("a run that people accepted without proof does not exit with 0", async () => {
    const { person, proofline } = await aDeveloper();
    const { runId } = await aStoredRun(person.orgId, { status: "unverified", stage: "done" });

    for (const command of ["status", "watch"]) expect((await proofline(command, runId)).exitCode).toBe(3);
  });
});

test("login asks at a terminal without showing the password, keeps the token private, and logout revokes it", async () => {
  const person = await aPerson("Ada");
  const { proofline, piping, atTerminal, home, env } = aShell();
  const file = join(home, ".config/proofline/logins.json");

  const login = atTerminal("login", web.url);
  await login.shows("Email");
  login.stdin.write(`${person.email}\r`);
  await login.shows("Password");
  login.stdin.write(`${person.password}\r`);
  const { stdout } = await login;

  expect(stdout).toContain(`Logged in to ${web.url} as Ada`);
  expect(stdout).not.toContain(person.password);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const { token } = JSON.parse(readFileSync(file, "utf8")).tokens[web.url];

  const other = await startWeb();
  onTestFinished(other.close);
  env.PROOFLINE_URL = other.url;
  expect((await proofline("status")).stderr).toContain(`You are not logged in to ${other.url}`);
  delete env.PROOFLINE_URL;

  await proofline("logout");
  const refused = await piping(token, "login", "--with-token", "--json");
  expect([refused.exitCode, JSON.parse(refused.stdout).error.code]).toEqual([1, "unauthenticated"]);
  await piping(`${person.token}\n`, "login", "--with-token");
  expect((await proofline("status")).stdout).toContain("No runs yet");
});

test("split needs no server or login, and wrong usage has an exit code of its own", async () => {
  const { proofline, write } = aShell();
  const text = "# Shop\n\n## Cart\n\nAdd a cart.\n\n## Checkout\n\nTake payments.\n";
  write({ "shop.md": text });

  expect((await proofline("split", "shop.md", "--split=always")).stdout).toMatch(
    /^P1 .*Cart.*\nP2 .*Checkout.*\n2 parts/,
  );
  const { parts } = JSON.parse((await proofline("split", "shop.md", "--headings=1", "--json")).stdout);
  expect(parts.map((part) => part.text).join("")).toBe(text);
  expect(await proofline("split", "gone.md")).toMatchObject({
    exitCode: 1,
    stderr: "error: gone.md cannot be read: there is no such file.",
  });
  expect((await proofline("run", "Build it", "--budget=lots")).exitCode).toBe(2);
});
