import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { config } from "@/lib/platform/config";
import { isHealthy } from "@/scripts/launch/app";
import { loadSecrets, newSecret, saveSecrets } from "@/scripts/launch/secrets";
import { freePort } from "@/scripts/support/ports";
import { aRun, withWorker } from "../runs/harness";
import { aFolder } from "../setup/launcher";
import { PATIENCE, runCommand, startProcess } from "./processes";

withWorker();

async function succeeds(args, env) {
  const { exitCode, stdout, stderr } = await runCommand(args, env);
  expect(exitCode, stderr).toBe(0);
  return stdout;
}

test("a waiting run is backed up, restored elsewhere, and goes on under new secrets, logged and counted", async () => {
  const run = await aRun({ vendors: ["openai"], request: { autonomy: "supervised" } });
  await run.rest();
  const { dataDir } = config();
  const old = { ...loadSecrets(aFolder()), encryptionKey: process.env.PROOFLINE_ENCRYPTION_KEY };
  saveSecrets(dataDir, old);
  const backup = join(aFolder(), "backup");
  await succeeds(["backup", backup], {
    DATABASE_URL: process.env.TEST_OWNER_DATABASE_URL,
    PROOFLINE_DATA_DIR: dataDir,
  });

  const env = {
    PROOFLINE_DATA_DIR: aFolder(),
    PORT: String(await freePort()),
    PROOFLINE_WORKER_PORT: String(await freePort()),
    PROOFLINE_METRICS_TOKEN: newSecret(),
    PROOFLINE_PRIVATE_HOSTS: "127.0.0.1",
  };
  await succeeds(["restore", backup], env);
  const restored = loadSecrets(env.PROOFLINE_DATA_DIR);
  for (const secret of ["encryption-key", "sign-in-secret", "database-password", "redis-password"]) {
    await succeeds(["rotate", secret], env);
  }
  const rotated = Object.values(loadSecrets(env.PROOFLINE_DATA_DIR));
  expect(rotated.filter((secret) => Object.values(restored).includes(secret))).toEqual([]);

  const url = `http://127.0.0.1:${env.PORT}`;
  const product = await startProcess(["node", "scripts/bootstrap.js", "start"], env, () => isHealthy(url));
  const api = (path, body?) =>
    fetch(`${url}/api/v1${path}`, {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
      headers: { authorization: `Bearer ${run.person.token}`, "content-type": "application/json" },
    });
  const metricsAt = (port) =>
    fetch(`http://127.0.0.1:${port}/api/metrics`, {
      headers: { authorization: `Bearer ${env.PROOFLINE_METRICS_TOKEN}` },
    }).then((response) => response.text());

  expect(await succeeds(["backup", join(aFolder(), "while-it-runs")], env)).toContain("1 project");
  // The scripted model refuses any key but its own.
  const { status } = await vi.waitUntil(async () => {
    const view = await (await api(`/runs/${run.id}`)).json();
    const open = view.checkpoints.find((checkpoint) => checkpoint.status === "open");
    expect(open?.type).not.toBeOneOf(["stuck", "provider"]);
    if (open) await api(`/checkpoints/${open.id}/answers`, { decision: "approve" });
    return view.endedAt && view;
  }, PATIENCE);
  expect(status).toBe("verified");

  const [ofWeb, ofWorker] = [await metricsAt(env.PORT), await metricsAt(env.PROOFLINE_WORKER_PORT)];
  expect(ofWeb).toMatch(/^proofline_month_spend_usd\{vendor="openai"\} 0\.\d+/m);
  expect(ofWeb).toMatch(/^proofline_http_request_duration_seconds_count\{.*route="\/api\/v1\/runs\/\{id\}".*\} [1-9]/m);
  expect(ofWorker).toMatch(/^proofline_phase_duration_seconds_count\{kind="verify"\} 1$/m);
  expect(ofWorker).toMatch(/^proofline_model_request_duration_seconds_count\{vendor="openai",status="200"\} [1-9]/m);

  const { stdout } = await product.stop();
  const lines = stdout.split("\n").flatMap((line) => (line.startsWith("{") ? [JSON.parse(line)] : []));
  expect(lines).toContainEqual(
    expect.objectContaining({ level: "info", kind: "verify", runId: run.id, phaseId: expect.any(String) }),
  );
});
