import { setTimeout as sleep } from "node:timers/promises";
import type { TakenOver } from "@/lib/contracts/take-over";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { changeCourse } from "./change-course";
import { personOf } from "./person-of";
import { publishWork } from "./publish-work";

const PATIENCE_MS = 30_000;
const POLL_MS = 200;

/** Stops the task's agents, and publishes its work so far. Asking again only publishes it again. */
export async function takeOver(actor: Actor, runId: string, taskId: string): Promise<TakenOver> {
  const { orgId } = await authorise(actor, "task.take_over", "run", runId);
  await changeCourse(orgId, runId, { type: "task.take_over", by: personOf(actor), taskId });
  await untilSessionHandsBack(orgId, runId, taskId);
  return publishWork(orgId, runId, taskId);
}

/** If its worker is gone, the work so far is what the task had before this session. */
async function untilSessionHandsBack(orgId: string, runId: string, taskId: string): Promise<void> {
  const stopping = () => inOrganisation(orgId, (tx) => tx.phase.count({ where: { runId, taskId, state: "stopping" } }));
  const deadline = Date.now() + PATIENCE_MS;
  while ((await stopping()) > 0 && Date.now() < deadline) await sleep(POLL_MS);
}
