import { AppError } from "@/lib/contracts/errors";
import type { LearningChange, LearningView } from "@/lib/contracts/organisations";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { readLearningViews } from "./learning-view";

export async function changeLearning(actor: Actor, id: string, { text }: LearningChange): Promise<LearningView> {
  const { orgId } = await authorise(actor, "learning.change", "learning", id);
  const [learning] = await inOrganisation(orgId, async (tx) =>
    readLearningViews(tx, await tx.learning.updateManyAndReturn({ where: { id }, data: { text } })),
  );
  if (!learning) throw new AppError("not_found", "This learning has just been deleted.");
  return learning;
}
