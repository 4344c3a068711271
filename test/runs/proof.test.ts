import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { listFiles } from "@/lib/git/files";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { after, shell, write } from "@/lib/scripted-model/steps";
import {
  aLatch,
  aRun,
  BROKEN_ADD,
  criteria,
  DIVIDE,
  DIVIDES,
  divideTask,
  done,
  MULTIPLY,
  plan,
  PROJECT,
  task,
  testFile,
  trivial,
  withWorker,
} from "./harness";

withWorker();

const ADD_TEST = "test/add.test.js";

async function failuresOf(run) {
  const { tasks } = await run.get();
  return tasks.flatMap(({ history }) => history.flatMap(({ failure }) => failure ?? []));
}

test("a deleted test and a weakened assertion fail by name, an addition passes, and an old failure blocks nothing", async () => {
  const files = {
    ...PROJECT,
    "test/old.test.js": testFile("add", "has been red for years", "assert.equal(add(1, 1), 3)"),
    "test/type.test.js": testFile("add", "gives a number", 'assert.equal(typeof add(1, 1), "number")'),
    "test/zero.test.js": testFile("add", "adds to zero", "assert.equal(add(0, 2), 2)"),
  };
  const attempts = [
    [write({ ...MULTIPLY, ...BROKEN_ADD })],
    [
      write({ [ADD_TEST]: testFile("add", "adds two and three", "assert.ok(add)") }),
      shell("rm test/zero.test.js test/old.test.js"),
    ],
    [write({ ...files, [ADD_TEST]: `${PROJECT[ADD_TEST]}test("adds zero", () => assert.equal(add(2, 0), 2));\n` })],
  ];
  const run = await aRun({ files, model: { triage: trivial, executor: ({ nth }) => [...attempts[nth], done()] } });

  const { baseCommit, headCommit } = await run.verified();
  const [broken, weakened] = await failuresOf(run);
  expect(broken.findings[0]).toContain(
    "New failures:\n- test/add.test.js > adds two and three\n- test/zero.test.js > adds to zero\n",
  );
  expect(weakened.findings.slice(0, -1)).toEqual([
    'The test "test/add.test.js > adds two and three" passes only as edited, through the change to test/add.test.js.',
    'The test "test/zero.test.js > adds to zero" no longer runs, through the change to test/zero.test.js.',
    'The test "test/old.test.js > has been red for years" no longer runs, through the change to test/old.test.js.',
  ]);
  expect(await run.evidence()).toMatchObject([
    { during: "baseline", standing: "inherited", commit: baseCommit },
    { during: "checks", standing: "blocks" },
    { during: "checks", standing: "passes" },
    { during: "checks", standing: "inherited", commit: headCommit },
    { during: "verify", standing: "inherited", commit: headCommit },
  ]);
});

test("an overlay arrives with its criterion and outlasts agents, and a secret is held back until a person allows it", async () => {
  const overlay = {
    path: "test/multiply.test.js",
    content: testFile("multiply", "multiplies", "assert.equal(multiply(6, 3), 18)"),
    overlay: true,
  };
  const criterion = { id: "C1", kind: "success", text: "It multiplies.", command: `node --test ${overlay.path}` };
  const key = generateKeyPairSync("rsa", { modulusLength: 1024 }).privateKey.export({ type: "pkcs1", format: "pem" });
  const allowed = aLatch();
  const run = await aRun({
    model: {
      criteria: () => [criteria({ criterion, file: overlay }, DIVIDES)],
      planner: () => [plan(task("T1"), divideTask({ depends_on: ["T1"] }))],
      executor: ({ task, prompt }) => {
        if (task === "T1") return [write(MULTIPLY), shell(`cp ${overlay.path} seen.txt; : > ${overlay.path}`), done()];
        if (prompt.includes("holds a secret")) return [after(allowed.opened, done())];
        return [write({ ...DIVIDE, "key.pem": key }), shell(`rm ${overlay.path}`), done()];
      },
    },
  });

  await run.waitFor(async () => (await failuresOf(run)).length > 0);
  const [{ secrets }] = await failuresOf(run);
  expect(secrets).toMatchObject([{ path: "key.pem", line: 1, rule: "privatekey" }]);
  expect((await run.evidence()).filter(({ taskId }) => taskId === "T2")).toEqual([]);
  await run.post("allowed-secrets", { fingerprint: secrets[0].fingerprint });
  allowed.open();

  const { tasks, headCommit } = await run.verified();
  expect(await run.read(tasks[0].commit, "seen.txt")).toBe(overlay.content);
  for (const commit of [tasks[0].commit, headCommit])
    expect(await run.read(commit, overlay.path)).toBe(overlay.content);
  expect(await listFiles(run.repository, headCommit)).toContain("key.pem");
});

test("a lowered threshold and an excluded folder are restored, and the reviewer is shown a new suppression", async () => {
  const settings = (lines, exclude) => ({
    ".c8rc.json": JSON.stringify({ lines }),
    "tsconfig.json": JSON.stringify({ exclude }),
  });
  // Stand-ins that read the real tools' settings: src/untyped lowers the coverage, and does not pass the types.
  const scripts = {
    test: `node --test && { test ! -d src/untyped || grep -q '"lines":10' .c8rc.json; }`,
    typecheck: "test ! -d src/untyped || grep -q untyped tsconfig.json",
    lint: "test -e /tmp/seen || test ! -d src/untyped || { touch /tmp/seen; false; }",
  };
  const reasons = Object.keys(settings()).map((path) => ({ path, why: "The new folder is not ready for it." }));
  const run = await aRun({
    files: { ...PROJECT, ...settings(90, []), "package.json": JSON.stringify({ type: "module", scripts }) },
    model: {
      triage: trivial,
      executor: () => [
        write({ ...settings(10, ["src/untyped"]), "src/untyped/a.ts": "// @ts-nocheck\n" }),
        done("Done.", { changed_tests: reasons }),
      ],
    },
  });

  const { context } = await run.checkpoint("approval");
  expect(context).toContain("The test check (npm test) passes only as edited, through the change to .c8rc.json.");
  expect(context).toContain("(npm run typecheck) passes only as edited, through the change to tsconfig.json.");
  expect(run.model.sessions("reviewer")[0].prompt).toContain("src/untyped/a.ts, line 1: // @ts-nocheck");
  expect((await run.evidence()).filter(({ flaky }) => flaky)).toMatchObject([{ kind: "lint", standing: "passes" }]);
});

test("files that git refuses fail the attempt, and a check set later is first run on the base", async () => {
  const set = aLatch();
  const run = await aRun({
    model: {
      triage: trivial,
      executor: ({ nth }) =>
        nth === 0
          ? [write({ ".gitmodules": '[submodule "../a"]\n\tpath = a\n\turl = ./a\n' }), after(set.opened, done())]
          : [write(MULTIPLY), done()],
    },
  });
  await run.reaches("executor");
  await run.api("PATCH", `/projects/${run.project.id}`, { checks: [{ kind: "test", command: "node --test test" }] });
  set.open();

  const { baseCommit, headCommit } = await run.verified();
  expect(await failuresOf(run)).toMatchObject([{ findings: [expect.stringContaining("Git refuses these files")] }]);
  const atGate = (await run.evidence()).filter(({ during }) => during === "checks");
  expect(atGate.map(({ commit }) => commit)).toEqual([baseCommit, headCommit]);
});

test("a check that has begun to fail on the head too asks people, and spends no attempt", async () => {
  const expired = aLatch();
  const run = await aRun({
    settings: { checks: [{ kind: "lint", command: "true" }] },
    model: { triage: trivial, executor: () => [write(MULTIPLY), after(expired.opened, done())] },
  });
  await run.reaches("executor");
  // Nothing outside a sandbox can change what a command does in one, so the past is changed instead.
  await run.api("PATCH", `/projects/${run.project.id}`, { checks: [{ kind: "lint", command: "false" }] });
  await inOrganisation(run.person.orgId, (tx) =>
    tx.evidence.updateMany({ where: { runId: run.id }, data: { command: "false" } }),
  );
  expired.open();

  expect((await run.checkpoint("environment")).question).toContain("without this task's change too");
  expect(await failuresOf(run)).toEqual([]);
});
