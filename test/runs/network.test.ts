import { writeFileSync } from "node:fs";
import http from "node:http";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test, vi } from "vitest";
import { shell, write } from "@/lib/scripted-model/steps";
import { builtInNpmRegistry } from "@/lib/sessions/egress/tool-settings";
import { aMember, aPerson, aProject } from "../accounts";
import { listenOnLoopback, scratchFolder } from "../loopback";
import { anNpmRegistry } from "../npm-registry";
import { withOwnRegistries } from "../setup/registries";
import { call } from "../web";
import { apiAs, aRun, done, MULTIPLY, PROJECT, trivial, withWorker, WITHOUT_NPM } from "./harness";

const TOKEN = "made-up-registry-token";
const ALLOW = { decision: "answer", option: "Allow and retry" };

// A sandbox keeps 127.0.0.1 for itself, and sends the rest of loopback to the proxy like any other host.
beforeAll(() => void vi.stubEnv("PROOFLINE_PRIVATE_HOSTS", "127.0.0.1,127.0.0.2"));
withOwnRegistries();
withWorker();

const aHost = (listener) => listenOnLoopback(http.createServer(listener), "127.0.0.2");

function projectUsing(registry) {
  const root = { ...JSON.parse(PROJECT["package.json"]), dependencies: { "@acme/one": "1.0.0" } };
  const one = { version: "1.0.0", resolved: `${registry.url}@acme/one/-/one-1.0.0.tgz` };
  return {
    ...PROJECT,
    ".npmrc": `@acme:registry=${registry.url}\n`,
    "package.json": JSON.stringify(root),
    "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages: { "": root, "node_modules/@acme/one": one } }),
  };
}

test("a stale token and two refused hosts each ask an admin and spend no attempt, and the lockfile names no mirror", async () => {
  const third = await aHost((_, response) => response.end("a binary"));
  const second = await aHost((_, response) => response.writeHead(302, { location: `http://${third}/` }).end());
  const packages = {
    native: { scripts: { install: `node -e 'fetch("http://${second}/").then((answer) => answer.text())'` } },
  };
  const mirror = await anNpmRegistry(packages);
  vi.stubEnv("npm_config_registry", mirror.url);
  const registry = await anNpmRegistry({ "@acme/one": {}, "@acme/two": {} }, { token: TOKEN });
  const person = await aPerson();
  const [api, project, member] = [apiAs(person), await aProject(person), await aMember(person.orgId, "member")];
  const network = `/projects/${project.id}/network`;
  await api("POST", `${network}/registries`, { url: registry.url, token: "a-token-that-has-expired" });

  const run = await aRun({
    person,
    project,
    files: projectUsing(registry),
    vendors: ["openai"],
    settings: { checks: [{ kind: "install", command: "npm ci" }, ...WITHOUT_NPM.checks] },
    model: {
      triage: trivial,
      executor: () => [
        shell("ls node_modules/@acme/*/*.js; npm install --ignore-scripts @acme/two native"),
        write(MULTIPLY),
        done(),
      ],
    },
  });
  const unauthorised = await run.checkpoint("environment");
  expect(unauthorised.question).toBe(`A step failed after it got 401 from ${registry.host}.`);
  await api("POST", `${network}/registries`, { url: registry.url, token: TOKEN });
  await run.answer(unauthorised);

  for (const [index, host] of [second, third].entries()) {
    const refused = await run.checkpoint("environment");
    expect(refused.question).toBe(`A step failed after it was refused a connection to ${host}.`);
    expect((await call(member, "POST", `/checkpoints/${refused.id}/answers`, ALLOW)).status).toBe(403);
    expect((await api("GET", network)).hosts).toHaveLength(index);
    await run.answer(refused, ALLOW);
  }
  const { tasks, headCommit } = await run.verified();

  expect(tasks[0].attempts).toBe(1);
  expect(run.model.sessions("executor")).toMatchObject([{ transcript: expect.stringContaining("@acme/one/index.js") }]);
  const events = await run.events();
  const refusals = events.filter(({ type }) => type === "host.refused");
  expect(new Set(refusals.map(({ host }) => host))).toEqual(new Set([registry.host, second, third]));
  expect(JSON.stringify([events, mirror.requests, await api("GET", `/orgs/${person.orgId}/audit`)])).not.toContain(
    TOKEN,
  );

  const lockfile = await run.read(headCommit, "package-lock.json");
  expect(Object.values(JSON.parse(lockfile).packages).flatMap(({ resolved }) => resolved ?? [])).toEqual([
    `${registry.url}@acme/one/-/one-1.0.0.tgz`,
    `${registry.url}@acme/two/-/two-1.0.0.tgz`,
    `${await builtInNpmRegistry()}native/-/native-1.0.0.tgz`,
  ]);
  const [clone, elsewhere] = [scratchFolder(), await anNpmRegistry(packages)];
  for (const path of ["package.json", "package-lock.json", ".npmrc"])
    writeFileSync(join(clone, path), await run.read(headCommit, path));
  const own = [
    `--registry=${elsewhere.url}`,
    `--//${registry.host}/:_authToken=${TOKEN}`,
    `--cache=${join(clone, "cache")}`,
  ];
  await execa("npm", ["ci", "--ignore-scripts", "--no-audit", ...own], { cwd: clone });
  expect(elsewhere.downloads()).toBe(1);
});
