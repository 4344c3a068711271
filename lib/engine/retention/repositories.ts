import { collectGarbage, listPins, PRUNE_AFTER_HOURS, releasePins } from "@/lib/git/pins";
import { repositoryOf } from "@/lib/git/repository";
import { acrossOrganisations, inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { measureRepository } from "../storage";

const OBJECT_ID = /\b[0-9a-f]{40}\b/g;

interface ProjectOf {
  orgId: string;
  projectId: string;
}

/** Lets go of what an ended run kept only to continue from: its agents' conversations, and snapshots that nothing shows. */
export async function releaseSparePins(project: ProjectOf, runId: string, rootId: string): Promise<void> {
  const repository = repositoryOf(project.orgId, project.projectId);
  // Pins first. A merge that begins meanwhile has then either recorded what it pinned, or is still open.
  const pins = await listPins(repository, runId);
  const needed = await inOrganisation(project.orgId, (tx) => objectsNamedBy(tx, rootId));
  const spare = pins.filter(({ id }) => needed && !needed.has(id));
  if (spare.length === 0) return;
  await inOrganisation(project.orgId, (tx) => scheduleCollection(tx, project.projectId));
  await releasePins(repository, spare);
}

/** Any id in any record counts, so a field that is added later is safe too. Null while a phase is open. */
async function objectsNamedBy(tx: Transaction, rootId: string): Promise<Set<string> | null> {
  const family = await tx.run.findMany({
    where: { OR: [{ id: rootId }, { parentId: rootId }] },
    include: {
      ...{ criteria: true, tasks: true, attempts: true, checkpoints: true, comments: true, looks: true },
      evidence: { omit: { output: true, report: true } },
      phases: { omit: { snapshot: true } },
    },
  });
  if (family.some(({ phases }) => phases.some(({ endedAt }) => !endedAt))) return null;
  const records = JSON.stringify(family, (key, value: unknown) => (key === "conversation" ? null : value));
  return new Set(records.match(OBJECT_ID));
}

/** Git prunes nothing that is young, so a collection is of use only once that time has passed. */
export async function scheduleCollection(tx: Transaction, projectId: string): Promise<void> {
  const collectAt = new Date(Date.now() + PRUNE_AFTER_HOURS * 3_600_000);
  await tx.project.updateMany({ where: { id: projectId, collectAt: null }, data: { collectAt } });
}

export function findDueCollections(): Promise<ProjectOf[]> {
  return acrossOrganisations(
    (tx) => tx.$queryRaw<ProjectOf[]>`SELECT "orgId", id AS "projectId" FROM "Project" WHERE "collectAt" <= now()`,
  );
}

/** Also releases the pins of runs that were deleted. Of several workers, one does it. */
export async function collect({ orgId, projectId }: ProjectOf, signal: AbortSignal): Promise<void> {
  const repository = repositoryOf(orgId, projectId);
  const { count } = await inOrganisation(orgId, (tx) =>
    tx.project.updateMany({ where: { id: projectId, collectAt: { lte: new Date() } }, data: { collectAt: null } }),
  );
  if (count === 0) return;
  try {
    const pins = await listPins(repository);
    const runs = await inOrganisation(orgId, (tx) => tx.run.findMany({ where: { projectId }, select: { id: true } }));
    const existing = new Set(runs.map(({ id }) => id));
    const spare = pins.filter(({ runId }) => !existing.has(runId));
    // What they kept may be too young for this collection.
    if (spare.length > 0) await inOrganisation(orgId, (tx) => scheduleCollection(tx, projectId));
    await releasePins(repository, spare);
    await collectGarbage(repository, signal);
  } catch (error) {
    await inOrganisation(orgId, (tx) => scheduleCollection(tx, projectId));
    throw error;
  }
  await measureRepository(orgId, projectId);
}
