import { AppError, isAppError } from "@/lib/contracts/errors";
import { storable } from "@/lib/core/text";
import { completeImport } from "@/lib/git/complete-import";
import { followUpstream } from "@/lib/git/follow-upstream";
import { repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { upstreamOf } from "./stored-upstream";

/** Before a run. It refuses rather than let money be spent on code that is out of date. The caller has checked who may. */
export async function fetchUpstream(orgId: string, id: string): Promise<void> {
  const project = await inOrganisation(orgId, (tx) => tx.project.findUniqueOrThrow({ where: { id } }));
  const repository = repositoryOf(orgId, id);
  const upstream = upstreamOf(project);
  try {
    if (upstream) await followUpstream(repository, upstream);
  } catch (error) {
    if (!isAppError(error)) throw error;
    throw new AppError(
      "conflict",
      `No run was started, because ${upstream?.url} could not be taken in. ${error.message} An admin can change its token, or stop following it, in the project's settings.`,
    );
  }
  const importNotes = storable(await completeImport(repository, upstream));
  await inOrganisation(orgId, (tx) => tx.project.update({ where: { id }, data: { importNotes } }));
}
