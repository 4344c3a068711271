import { applyInput } from "@/lib/engine/apply-input";
import { defaultBranch } from "@/lib/git/branches";
import { repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { personOf } from "./person-of";

/** Only begins the merge. The run's `delivery` says how it ends. */
export async function mergeRun(actor: Actor, runId: string): Promise<void> {
  const { orgId } = await authorise(actor, "run.merge", "run", runId);
  const { projectId, baseBranch } = await inOrganisation(orgId, (tx) =>
    tx.run.findUniqueOrThrow({ where: { id: runId }, select: { projectId: true, baseBranch: true } }),
  );
  const branch = baseBranch ?? (await defaultBranch(repositoryOf(orgId, projectId))).name;
  await applyInput(orgId, runId, { type: "run.merge", by: personOf(actor), branch });
}
