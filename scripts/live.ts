import { randomUUID } from "node:crypto";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Api, createApi } from "@/lib/client/api";
import { isAppError } from "@/lib/contracts/errors";
import type { RunView } from "@/lib/contracts/runs";
import { startCopy } from "./launch/copy";
import { stopRequested } from "./launch/stop-request";
import type { LiveOptions } from "./live-options";
import { inheritedEnvironment } from "./support/inherited";
import { freePort } from "./support/ports";
import { Refusal } from "./support/refusal";

const POLL_MS = 2000;
const BRIEF =
  "A Node.js package without dependencies. src/multiply.js is an ES module that exports multiply(a, b), which " +
  "returns the product of two numbers and throws a TypeError for anything else. `npm test` tests it with node:test.";

/** Says whether one run was verified, in a copy of Proofline that is removed afterwards with the key that it held. */
export async function runLive(options: LiveOptions): Promise<boolean> {
  const stopping = new AbortController();
  void stopRequested().then(() => stopping.abort());
  const dataDir = mkdtempSync(join(tmpdir(), "proofline-live-"));
  // Under root, Postgres and the sandboxes run as other users.
  chmodSync(dataDir, 0o711);
  try {
    const { localUrl, npm } = await startCopy({
      ...inheritedEnvironment(),
      PORT: String(await freePort()),
      PROOFLINE_DATA_DIR: dataDir,
      PROOFLINE_LOG_LEVEL: "warn",
      // Here whoever names the address is also the operator, who may allow a private one.
      PROOFLINE_PRIVATE_HOSTS: options.key.baseUrl && new URL(options.key.baseUrl).hostname,
    });
    return await buildBrief(localUrl, options, stopping.signal).finally(npm.stop);
  } catch (error) {
    throw isAppError(error) ? new Refusal(error.message) : error;
  } finally {
    rmSync(dataDir, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function buildBrief(baseUrl: string, options: LiveOptions, stopping: AbortSignal): Promise<boolean> {
  if (stopping.aborted) return false;
  const api = await signUp(baseUrl);
  const { id: orgId } = await api.createOrganisation({ name: "Live test" });
  await api.setProvider(orgId, options.vendor, options.key);
  const project = await api.createProject(orgId, { name: "multiply" });
  let run = await api.startRun(project.id, { brief: BRIEF, autonomy: "full", budget: { usd: options.budgetUsd } });

  let shown = "";
  while (["running", "paused"].includes(run.status) && !stopping.aborted) {
    const progress = `${costOf(run)}  ${progressOf(run)}`;
    if (progress !== shown) console.log(progress);
    shown = progress;
    await sleep(POLL_MS);
    run = await api.getRun(run.id);
  }
  console.log(summaryOf(run));
  return run.status === "verified";
}

async function signUp(baseUrl: string): Promise<Api> {
  const account = { name: "Live test", email: "live@example.com", password: randomUUID() };
  const visitor = createApi({ baseUrl });
  await visitor.signUp(account);
  return createApi({ baseUrl, token: (await visitor.createToken(account)).token });
}

function costOf({ usage }: RunView): string {
  return `${usage.estimated ? "about " : ""}$${usage.usd.toFixed(2)}`;
}

function progressOf({ stage, tasks, reason }: RunView): string {
  const active = tasks.filter(({ status }) => status === "active");
  return [stage, ...active.map(({ id, title, attempts }) => `${id} ${title}, attempt ${attempts}`), reason]
    .filter(Boolean)
    .join(": ");
}

function summaryOf(run: RunView): string {
  const open = run.checkpoints.filter(({ status }) => status === "open");
  return [
    "",
    ...run.criteria.map(({ id, verdict, text }) => `${id} ${verdict}: ${text}`),
    ...open.map(({ question, context }) => `It stopped to ask: ${question}\n${context ?? ""}`),
    `${run.status === "verified" ? "Verified" : "Not verified"}, for ${costOf(run)} and ${run.usage.tokens} tokens.`,
  ].join("\n");
}
