import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { claimPhase, recordOutcome } from "@/lib/engine/leases";
import { config } from "@/lib/platform/config";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { aProject, aProvider } from "./accounts";
import { listenOnLoopback } from "./loopback";
import { startMailServer } from "./mail";
import { call } from "./web";

/** This process sends its mail there until the test ends. */
export async function aMailbox() {
  const mailbox = await startMailServer();
  config().smtp = mailbox.smtp;
  onTestFinished(mailbox.stop);
  return mailbox;
}

/** Stands in for a Slack incoming webhook. */
export async function aWebhook() {
  const webhook = { posts: [], status: 200 };
  const server = createServer(async (request, response) => {
    webhook.posts.push(await json(request));
    response.writeHead(webhook.status).end();
  });
  return Object.assign(webhook, { url: `http://${await listenOnLoopback(server)}/services/made-up-secret` });
}

/** A real run that the engine has stopped at its budget, with no worker and no model. */
export async function aRunOutOfBudget(owner) {
  const { orgId } = owner;
  await aProvider(owner, "anthropic", { baseUrl: "http://127.0.0.1:1" });
  const project = await aProject(owner);
  const { body: run } = await call(owner, "POST", `/projects/${project.id}/runs`, { brief: "Add search" });
  const phase = await inOrganisation(orgId, (tx) => tx.phase.findFirst({ where: { runId: run.id, kind: "triage" } }));
  const interruption = { type: "budget", scope: "run", spent: "usd", limit: run.budget.usd };
  await recordOutcome(await claimPhase(phase.id), { type: "interrupted", interruption, snapshot: null });

  const { checkpoints } = (await call(owner, "GET", `/runs/${run.id}`)).body;
  return { project, runId: run.id, checkpointId: checkpoints[0].id };
}
