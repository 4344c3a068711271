import { applyInput } from "@/lib/engine/apply-input";
import { defaultBranch } from "@/lib/git/branches";
import { repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { personOf } from "./person-of";

/** Only begins the merge. The run's `delivery` says how it ends. */
export async function mergeRun(actor: Actor, runId: string): Promise<void> {
  const { orgId } = await authorise(actor, "run.merge", "run", runId);
  const { projectId } = await inOrganisation(orgId, (tx) =>
    tx.run.findUniqueOrThrow({ where: { id: runId }, select: { projectId: true } }),
  );
  const { name } = await defaultBranch(repositoryOf(orgId, projectId));
  await applyInput(orgId, runId, { type: "run.merge", by: personOf(actor), branch: name });
}
