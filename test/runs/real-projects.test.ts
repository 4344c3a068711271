import { createServer } from "node:https";
import { expect, test, vi } from "vitest";
import { git } from "@/lib/git/run-git";
import { shell, write } from "@/lib/scripted-model/steps";
import { REGISTRIES_ONLY } from "@/lib/sessions/egress/network";
import { findMicromamba } from "@/lib/sessions/host-tools";
import { aPerson } from "../accounts";
import { gitListener } from "../git-server";
import { aCertificate, listenOnLoopback } from "../loopback";
import { aPythonIndex, systemPytest } from "../python-index";
import { aRepository, commitFiles } from "../repositories";
import { aSession, mustRun } from "../sessions";
import { aVerdaccio } from "../verdaccio";
import { apiAs, aRun, criteria, done, plan, task, withWorker } from "./harness";

withWorker();

const OTHER_NODE = process.versions.node.startsWith("22.") ? "24" : "22";

async function imported(files) {
  const source = await aRepository();
  await git(source, ["update-ref", "refs/heads/main", await commitFiles(source, files)]);
  const certificate = aCertificate();
  vi.stubEnv("GIT_SSL_CAINFO", certificate.path);
  const importUrl = `https://${await listenOnLoopback(createServer(certificate, gitListener(source)))}/project.git`;
  const person = await aPerson();
  const api = apiAs(person);
  return { person, api, project: await api("POST", `/orgs/${person.orgId}/projects`, { name: "Shop", importUrl }) };
}

const criterion = (command) =>
  criteria({ criterion: { id: "C1", kind: "success", text: "multiply(6, 3) returns 18.", command } });

function aWorkspace({ url, host }) {
  return {
    ".nvmrc": `${OTHER_NODE}\n`,
    ".npmrc": `@acme:registry=${url}\n//${host}/:_authToken=\${NPM_TOKEN}\n`,
    "compose.yaml": "services:\n  db:\n    image: postgres:16\n",
    "pnpm-workspace.yaml": "packages:\n  - packages/*\n",
    "package.json": JSON.stringify({
      private: true,
      packageManager: "pnpm@10.18.3",
      scripts: { test: "vitest run" },
      devDependencies: { vitest: "3.2.4" },
    }),
    "packages/money/package.json": JSON.stringify({
      name: "money",
      type: "module",
      main: "index.js",
      dependencies: { "@acme/currency": "1.0.0" },
    }),
    "packages/money/index.js": 'export { default as currency } from "@acme/currency";\n',
    "packages/orders/package.json": JSON.stringify({
      name: "orders",
      type: "module",
      dependencies: { money: "workspace:*", pg: "8.16.3" },
    }),
    "packages/orders/orders.test.js": `import { currency } from "money";
import pg from "pg";
import { expect, test } from "vitest";

test("runs on the pinned Node", () => expect(parseInt(process.versions.node)).toBe(${OTHER_NODE}));

test("stores an order", async () => {
  const db = new pg.Client(process.env.DATABASE_URL);
  await db.connect();
  await db.query("create table orders (currency text)");
  const { rows } = await db.query("insert into orders values ($1) returning *", [currency]);
  await db.end();
  expect(rows).toEqual([{ currency: "@acme/currency" }]);
});
`,
  };
}

test.runIf(findMicromamba())(
  "a pnpm workspace on another Node, with Postgres and a private package, goes from import to verified",
  async () => {
    const registry = await aVerdaccio({ name: "@acme/currency", version: "1.0.0" });
    const { url, token } = registry;
    const files = aWorkspace(registry);
    const network = { ...REGISTRIES_ONLY, privateRegistries: [{ url, token, scope: null }] };
    const lockfile = await mustRun(
      (await aSession(files, { network })).session,
      "pnpm install --lockfile-only >&2; cat pnpm-lock.yaml",
    );
    const { person, api, project } = await imported({ ...files, "pnpm-lock.yaml": lockfile });
    await api("POST", `/projects/${project.id}/network/registries`, { url, token });

    const path = "packages/money/multiply.js";
    const run = await aRun({
      person,
      project,
      files: null,
      vendors: ["openai"],
      settings: { services: ["postgres"] },
      model: {
        criteria: () => [
          criterion(`node -e 'import("./${path}").then(({ multiply }) => assert.equal(multiply(6, 3), 18))'`),
        ],
        planner: () => [plan(task("T1", { expected_files: [path] }))],
        executor: () => [
          shell("pnpm test; env; cat ~/.npmrc"),
          write({ [path]: "export const multiply = (a, b) => a * b;\n" }),
          done(),
        ],
      },
    });
    const { tasks, headCommit } = await run.verified();

    expect(tasks[0].attempts).toBe(1);
    const [{ transcript }] = run.model.sessions("executor");
    expect(transcript).toMatch(/Tests +2 passed/);
    const delivered = (await run.evidence()).filter(({ commit }) => commit === headCommit);
    expect(delivered).toContainEqual(expect.objectContaining({ command: "pnpm test", verdict: "pass" }));
    expect(delivered.find(({ kind }) => kind === "install").note).toContain("cache");
    expect(transcript + JSON.stringify(await run.events())).not.toContain(token);
  },
  900_000,
);

test("a Python project with pytest goes from import to verified", async () => {
  const index = await aPythonIndex({ pytest: systemPytest(), rounding: { "rounding.py": "PLACES = 2\n" } });
  const { person, project } = await imported({
    "requirements.txt": `--index-url ${index.url}\nrounding==1.0\n`,
    "shop.py": "from rounding import PLACES\n\ndef add(a, b):\n    return round(a + b, PLACES)\n",
    "test_shop.py": "from shop import add\n\ndef test_adds():\n    assert add(0.1, 0.2) == 0.3\n",
  });
  await apiAs(person)("PATCH", `/projects/${project.id}/network`, { hosts: [new URL(index.url).host] });

  const added = {
    "multiply.py": "def multiply(a, b):\n    return a * b\n",
    "test_multiply.py": "from multiply import multiply\n\ndef test_multiplies():\n    assert multiply(6, 3) == 18\n",
  };
  const run = await aRun({
    person,
    project,
    files: null,
    vendors: ["openai"],
    model: {
      criteria: () => [criterion("python -c 'from multiply import multiply; assert multiply(6, 3) == 18'")],
      planner: () => [plan(task("T1", { expected_files: Object.keys(added) }))],
      executor: () => [write(added), shell(".venv/bin/python -m pytest"), done()],
    },
  });
  const { baseCommit, headCommit } = await run.verified();

  expect(run.model.sessions("executor")[0].transcript).toContain("2 passed");
  expect(await run.evidence()).toContainEqual(
    expect.objectContaining({ kind: "test", commit: headCommit, verdict: "pass" }),
  );
  expect(await git(run.repository, ["diff", "--name-only", baseCommit, headCommit])).toBe(
    Object.keys(added).join("\n"),
  );
  expect(index.downloads.toSorted()).toEqual(["pytest", "rounding"]);
});
