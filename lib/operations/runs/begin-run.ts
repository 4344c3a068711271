import { detectProjectType } from "@/lib/checks/detect-project-type";
import { DEFAULT_BUDGET_USD, DEFAULT_CHECK_TIMEOUT_SECONDS, type NewRun, type RunView } from "@/lib/contracts/runs";
import { createRun } from "@/lib/engine/create-run";
import { listFiles } from "@/lib/git/files";
import { baseForRun } from "@/lib/git/pins";
import { repositoryOf } from "@/lib/git/repository";
import { newId } from "@/lib/platform/ids";
import type { Actor } from "../access";
import { branchOf, titleOf } from "./naming";
import { personOf } from "./person-of";
import { readRunView } from "./views/run-view";

/** Fills in what the request leaves open and hands the run to the engine. The caller has checked who may. */
export async function beginRun(
  actor: Actor,
  { orgId, projectId }: { orgId: string; projectId: string },
  request: NewRun,
): Promise<RunView> {
  const id = newId("run");
  const title = titleOf(request.brief);
  const repository = repositoryOf(orgId, projectId);
  const baseCommit = await baseForRun(repository);

  await createRun(orgId, {
    id,
    projectId,
    title,
    brief: request.brief,
    branch: branchOf(title, id),
    baseCommit,
    projectType: detectProjectType(await listFiles(repository, baseCommit)),
    by: personOf(actor),
    autonomy: request.autonomy ?? "standard",
    workflow: request.workflow ?? "solo",
    budget: { usd: request.budget?.usd ?? DEFAULT_BUDGET_USD, tokens: request.budget?.tokens ?? null },
    vendors: request.vendors ?? {},
    checkTimeoutSeconds: request.checkTimeoutSeconds ?? DEFAULT_CHECK_TIMEOUT_SECONDS,
  });
  return readRunView(orgId, id);
}
