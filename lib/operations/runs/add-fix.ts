import type { TakenOver } from "@/lib/contracts/take-over";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { changeCourse } from "./change-course";
import { personOf } from "./person-of";
import { publishWork } from "./publish-work";

/** Answers a stuck checkpoint that is about no task with a new one, which the person has from the start. */
export async function addFix(actor: Actor, checkpointId: string): Promise<TakenOver> {
  const { orgId } = await authorise(actor, "task.take_over", "checkpoint", checkpointId);
  const { runId } = await inOrganisation(orgId, (tx) =>
    tx.checkpoint.findUniqueOrThrow({ where: { id: checkpointId }, select: { runId: true } }),
  );
  await changeCourse(orgId, runId, { type: "task.add_fix", by: personOf(actor), checkpointId });
  const added = await inOrganisation(orgId, (tx) =>
    tx.task.findFirstOrThrow({ where: { runId, status: { not: "dropped" } }, orderBy: { position: "desc" } }),
  );
  return publishWork(orgId, runId, added.id);
}
