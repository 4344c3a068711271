import { isDeepStrictEqual } from "node:util";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { storable } from "@/lib/core/text";
import { upstreamOf } from "@/lib/engine/upstream";
import { defaultBranch } from "@/lib/git/branches";
import { completeImport } from "@/lib/git/complete-import";
import { followUpstream } from "@/lib/git/follow-upstream";
import { Outage } from "@/lib/git/outage";
import type { Upstream } from "@/lib/git/remote";
import { type Repository, repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";

/** Before a run. The caller has checked who may. */
export async function fetchUpstream(orgId: string, id: string): Promise<void> {
  const project = await inOrganisation(orgId, (tx) => tx.project.findUniqueOrThrow({ where: { id } }));
  const repository = repositoryOf(orgId, id);
  const upstream = upstreamOf(project);
  const stale = upstream ? await follow(repository, upstream) : [];
  const importNotes = storable([...stale, ...(await completeImport(repository, upstream))]);
  if (isDeepStrictEqual(importNotes, project.importNotes)) return;
  await inOrganisation(orgId, (tx) => tx.project.update({ where: { id }, data: { importNotes } }));
}

/** An outage only earns a note. What will not pass by itself stops the run, or every run would build on old code. */
async function follow(repository: Repository, upstream: Upstream): Promise<string[]> {
  try {
    await followUpstream(repository, upstream);
    return [];
  } catch (error) {
    if (!isAppError(error)) throw error;
    if (error instanceof Outage && (await defaultBranch(repository)).head !== null)
      return [`The latest run started from what was fetched earlier, because ${upstream.url} was not available.`];
    throw new AppError(
      "conflict",
      `No run was started, because ${upstream.url} could not be taken in. ${error.message} An admin can change its token, or stop following it, in the project's settings.`,
    );
  }
}
