import { AppError } from "@/lib/contracts/errors";
import { workBranchOf } from "@/lib/contracts/take-over";
import { audit } from "@/lib/engine/audit";
import { scheduleCollection } from "@/lib/engine/retention/repositories";
import { lockRun } from "@/lib/engine/store/load-state";
import { removeRunBranches } from "@/lib/git/pins";
import { repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

/** With its parts, report, logs and branches. What it merged, spent and learned stays. */
export async function deleteRun(actor: Actor, id: string): Promise<void> {
  const { orgId } = await authorise(actor, "run.delete", "run", id);
  const { projectId, branches } = await inOrganisation(orgId, async (tx) => {
    await lockRun(tx, id);
    const { title, parentId, project } = await tx.run.findUniqueOrThrow({
      where: { id },
      select: { title: true, parentId: true, project: { select: { id: true, name: true } } },
    });
    if (parentId) throw new AppError("conflict", "This run is a part of another. Delete that one instead.");

    const family = await tx.run.findMany({
      where: { OR: [{ id }, { parentId: id }] },
      select: { id: true, branch: true, endedAt: true, tasks: { select: { id: true } } },
    });
    if (family.some(({ endedAt }) => !endedAt)) {
      throw new AppError("conflict", "Only a run that has ended can be deleted. Cancel it first.");
    }
    const ofFamily = { runId: { in: family.map((run) => run.id) } };
    if ((await tx.phase.count({ where: { ...ofFamily, endedAt: null } })) > 0) {
      throw new AppError("conflict", "This run is being merged. Delete it once that is over.");
    }

    await tx.modelRequest.updateMany({ where: ofFamily, data: { deletedProject: `A run of ${project.name}` } });
    await tx.learning.updateMany({ where: ofFamily, data: { runId: null } });
    await tx.run.delete({ where: { id }, select: { id: true } });
    await scheduleCollection(tx, project.id);
    await audit(tx, { orgId, actor, action: "run.delete", summary: `Deleted the run “${title}” of ${project.name}` });
    const names = family.flatMap(({ branch, tasks }) => [
      branch,
      ...tasks.map((task) => workBranchOf(branch, task.id)),
    ]);
    return { projectId: project.id, branches: [...new Set(names)] };
  });
  await removeRunBranches(repositoryOf(orgId, projectId), branches);
}
