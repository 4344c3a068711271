import type { HandInRequest } from "@/lib/contracts/take-over";
import { upstreamOf } from "@/lib/engine/upstream";
import { fetchMovedSubmodules } from "@/lib/git/moved-submodules";
import { pinObject } from "@/lib/git/pins";
import { readPushedWork } from "@/lib/git/pushed-work";
import { repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { changeCourse } from "./change-course";
import { personOf } from "./person-of";

/** The branch is read now, so what is pushed to it later is no part of this candidate. */
export async function handIn(actor: Actor, runId: string, taskId: string, { branch }: HandInRequest): Promise<void> {
  const { orgId } = await authorise(actor, "task.take_over", "run", runId);
  const { project, baseCommit, headCommit, parentRun } = await inOrganisation(orgId, (tx) =>
    tx.run.findUniqueOrThrow({
      where: { id: runId },
      select: { project: true, baseCommit: true, headCommit: true, parentRun: { select: { baseCommit: true } } },
    }),
  );
  const repository = repositoryOf(orgId, project.id);
  const work = await readPushedWork(repository, branch, headCommit);
  await fetchMovedSubmodules(repository, upstreamOf(project), work.candidate, parentRun?.baseCommit ?? baseCommit);
  await pinObject(repository, runId, work.candidate.commit);
  await changeCourse(orgId, runId, { type: "task.hand_in", by: personOf(actor), taskId, branch, ...work });
}
