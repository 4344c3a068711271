import { expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { after, narrating, shell, write } from "@/lib/scripted-model/steps";
import { findMicromamba } from "@/lib/sessions/host-tools";
import { handle } from "../web";
import {
  aLatch,
  aRun,
  criteria,
  DIVIDE,
  DIVIDES,
  divideTask,
  done,
  MULTIPLIES,
  MULTIPLY,
  plan,
  PROJECT,
  review,
  task,
  trivial,
  withWorker,
} from "./harness";

withWorker();

const SECRET = "made-up-project-secret-0451";
const NODE = process.version.startsWith("v22.") ? "24" : "22";

const change = (run, settings) => run.api("PATCH", `/projects/${run.project.id}`, settings);
const aTest = (body) => `import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import test from "node:test";
test("the environment", async () => { ${body} });`;

test.skipIf(!findMicromamba())(
  "agents and checks get the project's Node and Python, and a version that is not to be had asks before any spending",
  async () => {
    const versions = aTest(`assert.match(process.version + execSync("python -V"), /^v${NODE}\\..*Python 3\\.13\\./);`);
    const run = await aRun({
      vendors: ["google"],
      files: { ...PROJECT, ".nvmrc": "99\n", ".python-version": "3.13\n", "test/versions.test.js": versions },
      model: {
        triage: trivial,
        executor: () => [
          write(MULTIPLY),
          shell("(node -v; python -V; readlink /proc/*/exe | grep node | sort -u) > seen.txt"),
          done(),
        ],
      },
    });

    const checkpoint = await run.checkpoint("environment");
    expect(checkpoint.question).toContain('"Install Node 99"');
    expect((await run.get()).usage.tokens).toBe(0);
    await expect
      .poll(async () => (await run.events()).filter(({ type }) => type === "phase.held"), { timeout: 120_000 })
      .toHaveLength(2);
    await change(run, { toolchains: { node: NODE } });
    await run.answer(checkpoint);

    const { headCommit } = await run.verified();
    expect(await run.read(headCommit, "seen.txt")).toMatch(
      new RegExp(`^v${NODE}\\..*\nPython 3\\.13\\..*\n/opt/node/bin/node\n$`),
    );
    expect((await run.evidence()).findLast(({ kind }) => kind === "test")).toMatchObject({
      verdict: "pass",
      toolchains: { Node: expect.stringMatching(`^${NODE}\\.`), Python: expect.stringMatching(/^3\.13\./) },
    });
  },
);

test("two tasks at once each empty their own migrated database, and so does every check", async () => {
  const sql = (statement) => `psql "$DATABASE_URL" -Atv ON_ERROR_STOP=1 -c '${statement}'`;
  const empties = `test "$(${sql("delete from rows")})" = "DELETE 2"`;
  const greeter = `node -e 'require("http").createServer((_, response) => response.end("Hello")).listen(8025)'`;
  const greeted = aTest('assert.equal(await (await fetch("http://127.0.0.1:8025")).text(), "Hello");');
  const bothHaveBegun = aLatch();
  const run = await aRun({
    vendors: ["openai"],
    files: { ...PROJECT, "test/greeter.test.js": greeted },
    settings: {
      services: ["postgres", { name: "greeter", command: greeter, port: 8025 }],
      prepare: sql("create table rows as select generate_series(1, 2)"),
      checks: [{ kind: "test", command: `${empties} && npm test` }],
    },
    model: {
      criteria: () => [criteria(MULTIPLIES, DIVIDES)],
      planner: () => [plan(task("T1"), divideTask())],
      executor: ({ task: id }) => [
        write(id === "T1" ? MULTIPLY : DIVIDE),
        after(
          bothHaveBegun.opened,
          shell(`${empties} && ${sql("select datname from pg_database order by 1")} > ${id}.txt`),
        ),
        done(),
      ],
    },
  });
  await Promise.all(["T1", "T2"].map((id) => run.reaches("executor", 1, id)));
  bothHaveBegun.open();

  const { headCommit, tasks } = await run.verified();
  expect(tasks.map(({ attempts }) => attempts)).toEqual([1, 1]);
  for (const id of ["T1", "T2"])
    expect(await run.read(headCommit, `${id}.txt`)).toBe("app\npostgres\ntemplate0\ntemplate1\n");
  expect(new Set((await run.evidence()).filter(({ kind }) => kind === "test").map(({ standing }) => standing))).toEqual(
    new Set(["passes"]),
  );
  expect(run.model.sessions("executor")[0].prompt).toContain("Postgres is running at $DATABASE_URL");
});

test("tests that need a file, generated code and no Docker ask people, and what they are given is neither committed nor shown", async () => {
  const needs = aTest(`assert.match(readFileSync(".env.test", "utf8"), /MODE/); assert.ok(!process.env.AGENTS_ONLY);`);
  const printsSecret = `printf %s "\${PAYMENTS_KEY:0:9}"; sleep 0.2; echo "\${PAYMENTS_KEY:9}"`;
  const docker = { kind: "test", command: "echo 'Cannot connect to the Docker daemon'; exit 1" };
  const run = await aRun({
    files: { ...PROJECT, "test/needs.test.js": needs, "src/add.js": 'export { add } from "./generated.js";\n' },
    settings: { checks: [{ kind: "test", command: `${printsSecret}; node --import ./src/add.js --test` }, docker] },
    variables: [
      { name: "PAYMENTS_KEY", value: SECRET, sessions: ["agent", "check"] },
      { name: "AGENTS_ONLY", value: "yes", secret: false, sessions: ["agent"] },
      { type: "file", name: ".env.test", value: "MODE=test\n", secret: false, sessions: ["agent", "check"] },
    ],
    model: {
      executor: ({ nth }) => [
        write(MULTIPLY),
        narrating(
          `The key is ${SECRET}.`,
          shell(`echo "has $PAYMENTS_KEY $AGENTS_ONLY"; cat .env.test src/generated.js`),
        ),
        shell(nth === 0 ? 'echo "$PAYMENTS_KEY" > copied.txt; git add -Af' : "rm -f copied.txt; git add -Af"),
        done(`It works with ${SECRET}.`),
      ],
      reviewer: () => [shell('echo "judge has ${PAYMENTS_KEY:-nothing}"'), review(5)],
    },
  });

  const checkpoint = await run.checkpoint("environment");
  expect(checkpoint.context).toContain("It needs Docker");
  expect((await run.evidence()).map(({ standing }) => standing)).toEqual(["cannot_run", "cannot_run"]);
  const { needDocker } = await run.api("GET", `/projects/${run.project.id}/environment`);
  expect(needDocker).toMatchObject([docker]);
  await change(run, { leftOut: needDocker, prepare: "echo 'export const add = (a, b) => a + b;' > src/generated.js" });
  await run.answer(checkpoint);

  const { tasks } = await run.verified();
  const report = await run.api("GET", `/runs/${run.id}/report`);
  expect(tasks[0].attempts).toBe(2);
  expect(report.files.map(({ path }) => path)).toEqual(["src/multiply.js"]);
  expect(report.notProven).toMatchObject([
    { subject: "test", reason: expect.stringContaining("Not run: it needs Docker") },
  ]);
  expect(run.model.sessions("executor")[0].transcript).toMatch(
    new RegExp(`has ${SECRET} yes.*MODE=test.*const add`, "s"),
  );
  expect(run.model.sessions("reviewer")[0].transcript).toContain("judge has nothing");

  const { sessions, ...stored } = await inOrganisation(run.person.orgId, async (tx) => ({
    sessions: await tx.session.findMany(),
    evidence: await tx.evidence.findMany(),
    attempts: await tx.attempt.findMany(),
    phases: await tx.phase.findMany(),
  }));
  const events = await run.events();
  const spoken = (type) => events.flatMap((event) => (event.type === type ? event.text : [])).join("");
  const { phaseId } = sessions.find(({ role }) => role === "executor");
  const raw = await handle(
    new Request(`${config().url}/api/v1/runs/${run.id}/phases/${phaseId}/stream`, {
      headers: { authorization: `Bearer ${run.person.token}` },
    }),
  );
  for (const shown of [spoken("agent.text"), spoken("check.output"), events, stored, sessions, await raw.text()]) {
    expect(JSON.stringify(shown)).toContain("[redacted]");
    expect(JSON.stringify(shown)).not.toContain(SECRET.slice(-12));
  }
});

test("a tool that an executor lacks is added by the setup script, at no attempt's cost, and can be built on request", async () => {
  const blocked = done("protoc is not installed.", { status: "blocked", blocker: "environment" });
  const run = await aRun({
    vendors: ["openai"],
    model: {
      triage: trivial,
      executor: ({ nth }) => (nth === 0 ? [blocked] : [write(MULTIPLY), shell("protoc > made.txt"), done()]),
    },
  });
  const build = `/projects/${run.project.id}/environment/build`;

  const checkpoint = await run.checkpoint("environment");
  await change(run, {
    setup: `printf '#!/bin/sh\\necho %s' "$(date +%N)" > /env/bin/protoc; chmod +x /env/bin/protoc; protoc`,
  });
  await run.api("POST", build, {});
  await expect.poll(async () => (await run.api("GET", build)).request.status, { timeout: 120_000 }).toBe("passed");
  const { log } = (await run.api("GET", build)).build;
  await run.answer(checkpoint);

  const { headCommit, tasks } = await run.verified();
  expect(tasks[0].attempts).toBe(1);
  expect(log).toContain(await run.read(headCommit, "made.txt"));
});

test("a candidate that asks for a version which does not exist, or breaks a service, fails its attempt and asks nobody", async () => {
  const greeter = 'require("http").createServer((_, response) => response.end("Hello")).listen(8025);\n';
  const changes = [
    { ".tool-versions": "pnpm 99\n" },
    { ".tool-versions": "", "greeter.cjs": 'throw new Error("No greeting");\n' },
    { "greeter.cjs": greeter },
  ];
  const run = await aRun({
    vendors: ["openai"],
    files: { ...PROJECT, "greeter.cjs": greeter },
    settings: { services: [{ name: "greeter", command: "node greeter.cjs", port: 8025 }] },
    model: { triage: trivial, executor: ({ nth }) => [write({ ...MULTIPLY, ...changes[nth] }), done()] },
  });

  expect((await run.verified()).tasks[0].attempts).toBe(3);
  const [, second, third] = run.model.sessions("executor").map(({ prompt }) => prompt);
  expect(second).toMatch(/"Install pnpm 99".*No matching version/s);
  expect(third).toMatch(/The service greeter did not listen.*No greeting/s);
});
