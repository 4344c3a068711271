import type { CriteriaAnswer } from "@/lib/contracts/answers/criteria";
import type { PlanChange } from "@/lib/contracts/intake";
import type { PartsChange } from "@/lib/contracts/parts";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { changeCourse } from "../runs/change-course";
import { personOf } from "../runs/person-of";

type Edit =
  | { type: "criteria.edit"; criteria: CriteriaAnswer }
  | { type: "plan.edit"; plan: PlanChange }
  | { type: "parts.edit"; change: PartsChange };

export async function editAtCheckpoint(actor: Actor, checkpointId: string, edit: Edit): Promise<void> {
  const { orgId } = await authorise(actor, "checkpoint.answer", "checkpoint", checkpointId);
  const { runId } = await inOrganisation(orgId, (tx) =>
    tx.checkpoint.findUniqueOrThrow({ where: { id: checkpointId }, select: { runId: true } }),
  );
  await changeCourse(orgId, runId, { ...edit, by: personOf(actor), checkpointId });
}
