// Proofline as a person gets it from npm: in a project of their own, far from this checkout.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished } from "vitest";
import { createApi } from "@/lib/client/api";
import { inheritedEnvironment } from "@/scripts/support/inherited";
import { freePort } from "@/scripts/support/ports";
import { killIfAlive } from "@/scripts/support/processes";
import { aShell } from "../command-line";
import { aFolder } from "../setup/launcher";

/** The registry's settings are kept. What `npm test` says of this checkout is not. */
const NPM_ENVIRONMENT = Object.fromEntries(
  Object.entries({ ...inheritedEnvironment(), npm_config_prefer_offline: "true", npm_config_audit: "false" }).filter(
    ([name]) => !/^npm_config_(local_prefix|allow_scripts)$/.test(name),
  ),
);

export function runIn(cwd, command, ...args) {
  const running = execa(command, args, {
    cwd,
    env: NPM_ENVIRONMENT,
    extendEnv: false,
    stdin: "ignore",
    detached: true,
  });
  // npm starts more of itself, which would outlive a test that has timed out.
  onTestFinished(() => killIfAlive(-running.pid));
  return running;
}

export async function installInProject(spec, ...options) {
  const project = aFolder();
  writeFileSync(join(project, "package.json"), "{}");
  await runIn(project, "npm", "install", spec, ...options);
  return { project, ...(await shellWith(join(project, "node_modules/.bin/proofline"))) };
}

async function shellWith(program) {
  const PORT = String(await freePort());
  const PATH = process.env.PATH.split(":")
    .filter((folder) => !folder.includes("node_modules"))
    .join(":");
  const settings = { PATH, PORT, PROOFLINE_URL: `http://127.0.0.1:${PORT}`, PROOFLINE_LOG_LEVEL: "warn" };
  return aShell({ ...settings, PROOFLINE_DATA_DIR: aFolder() }, program);
}

/**
 * Serves, and follows the demo to its end: it needs no key, and the attempt that only claims success is caught and
 * repaired. `meanwhile` is given the API of the person who signed up.
 */
export async function serveTheDemo({ proofline, piping, env }, meanwhile = async (_api, _orgId) => {}) {
  const server = proofline("serve");
  const ended = server.then(({ stdout, stderr }) => Promise.reject(new Error(`It ended: ${stdout}\n${stderr}`)));
  await Promise.race([server.shows("Proofline is ready"), ended]);
  const baseUrl = env.PROOFLINE_URL;

  const page = await (await fetch(baseUrl)).text();
  const script = await fetch(baseUrl + /\/_next\/static\/[^"]+\.js/.exec(page)[0]);
  expect([script.status, script.headers.get("x-frame-options")]).toEqual([200, "DENY"]);

  const account = { name: "Tester", email: "tester@example.com", password: "a long password" };
  const { orgId } = await createApi({ baseUrl }).signUp(account);
  const { token } = await createApi({ baseUrl }).createToken(account);
  const api = createApi({ baseUrl, token });
  await piping(token, "login", "--with-token");
  const { id } = await api.startDemo(orgId);
  await meanwhile(api, orgId);

  expect((await proofline("watch", id)).stdout).toContain("Waiting for an answer (plan)");
  await proofline("approve", id);
  const { exitCode, stdout, stderr } = await proofline("watch", id);
  expect(exitCode, stdout + stderr).toBe(0);
  const { tasks } = await api.getRun(id);
  expect(tasks.map(({ history }) => history.map(({ status, failure }) => failure?.summary ?? status))).toEqual([
    ["merged"],
    ["Failed C3", "merged"],
    ["merged"],
  ]);
  expect((await api.getOrganisation(orgId)).monthlyUsage).toEqual({ usd: 0, tokens: 0 });
  const report = await api.getReport(id);

  server.kill();
  expect((await server).exitCode).toBe(0);
  return report;
}
