import { splitForRun } from "@/lib/briefs/parse-brief";
import { detectProjectType } from "@/lib/checks/detect-project-type";
import { DEFAULT_SPLIT } from "@/lib/contracts/briefs";
import { DEFAULT_BUDGET_USD, DEFAULT_CHECK_TIMEOUT_SECONDS, type NewRun, type RunView } from "@/lib/contracts/runs";
import { createRun } from "@/lib/engine/create-run";
import { listFiles } from "@/lib/git/files";
import { baseForRun } from "@/lib/git/pins";
import { repositoryOf } from "@/lib/git/repository";
import { newId } from "@/lib/platform/ids";
import type { Actor } from "../access";
import { withNamedFiles } from "../briefs/with-named-files";
import { fixPipeline } from "../pipelines/fix-pipeline";
import { fetchUpstream } from "../projects/fetch-upstream";
import { branchOf, titleOf } from "./naming";
import { personOf } from "./person-of";
import { readRunView } from "./views/run-view";

const TITLE_SEARCH_LENGTH = 20_000;

/** Fills in what the request leaves open and hands the run to the engine. The caller has checked who may. */
export async function beginRun(
  actor: Actor,
  { orgId, projectId }: { orgId: string; projectId: string },
  request: NewRun,
): Promise<RunView> {
  const id = newId("run");
  const repository = repositoryOf(orgId, projectId);
  await fetchUpstream(orgId, projectId);
  const baseCommit = await baseForRun(repository);
  const { text, warnings } = await withNamedFiles({ orgId, repository, commit: baseCommit }, request.brief);
  const split = await splitForRun(orgId, text, request.split ?? {});
  const title = titleOf(text.trimStart().slice(0, TITLE_SEARCH_LENGTH));

  await createRun(orgId, {
    id,
    projectId,
    title,
    brief: text.trim(),
    split,
    warnings: [...warnings, ...(split?.warnings ?? [])],
    splitMode: request.split?.mode ?? DEFAULT_SPLIT.mode,
    pipeline: await fixPipeline(orgId, projectId, request),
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
