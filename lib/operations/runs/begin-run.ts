import { splitForRun } from "@/lib/briefs/parse-brief";
import { detectProjectType } from "@/lib/checks/detect-project-type";
import { DEFAULT_SPLIT } from "@/lib/contracts/briefs";
import { DEFAULT_BUDGET_USD, DEFAULT_CHECK_TIMEOUT_SECONDS, type NewRun, type RunView } from "@/lib/contracts/runs";
import { createRun, type RunToCreate } from "@/lib/engine/create-run";
import { requireStorage } from "@/lib/engine/storage";
import { queueRunWebhooks } from "@/lib/engine/webhooks/queue";
import { listFiles } from "@/lib/git/files";
import { repositoryOf } from "@/lib/git/repository";
import type { Transaction } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";
import type { Actor } from "../access";
import { withNamedFiles } from "../briefs/with-named-files";
import { type IssueBrief, readIssueBrief } from "../git-host/issue-brief";
import { fixPipeline } from "../pipelines/fix-pipeline";
import { fetchUpstream } from "../projects/fetch-upstream";
import { chooseBase } from "./choose-base";
import { branchOf, titleOf } from "./naming";
import { personOf } from "./person-of";
import { readRunView } from "./views/run-view";

const TITLE_SEARCH_LENGTH = 20_000;

interface Origin {
  /** Given, it is the brief. Otherwise a brief that is an issue's address is looked up. */
  issue?: IssueBrief;
  /** Writes what must exist together with the run, or throws so that neither does. */
  alongside?: (tx: Transaction, runId: string) => Promise<void>;
}

/** Fills in what the request leaves open and hands the run to the engine. The caller has checked who may. */
export async function beginRun(
  actor: Actor,
  { orgId, projectId }: { orgId: string; projectId: string },
  request: NewRun,
  origin: Origin = {},
): Promise<RunView> {
  await requireStorage(orgId);
  const id = newId("run");
  const repository = repositoryOf(orgId, projectId);
  const issue = origin.issue ?? (await readIssueBrief(orgId, projectId, request.brief));
  await fetchUpstream(orgId, projectId);
  const { baseBranch, baseCommit } = await chooseBase(repository, request.baseBranch);
  // In an issue, `@name` is a person and not a file.
  const { text, warnings } = issue
    ? { text: issue.text, warnings: [] }
    : await withNamedFiles({ orgId, repository, commit: baseCommit }, request.brief);
  const split = await splitForRun(orgId, text, request.split ?? {});
  const title = titleOf(text.trimStart().slice(0, TITLE_SEARCH_LENGTH));

  const run: RunToCreate = {
    id,
    projectId,
    title,
    brief: text.trim(),
    split,
    warnings: [...warnings, ...(split?.warnings ?? [])],
    splitMode: request.split?.mode ?? DEFAULT_SPLIT.mode,
    pipeline: await fixPipeline(orgId, projectId, request),
    branch: branchOf(title, id),
    baseBranch,
    baseCommit,
    projectType: detectProjectType(await listFiles(repository, baseCommit)),
    by: personOf(actor),
    autonomy: request.autonomy ?? "standard",
    workflow: request.workflow ?? "solo",
    budget: { usd: request.budget?.usd ?? DEFAULT_BUDGET_USD, tokens: request.budget?.tokens ?? null },
    vendors: request.vendors ?? {},
    checkTimeoutSeconds: request.checkTimeoutSeconds ?? DEFAULT_CHECK_TIMEOUT_SECONDS,
  };
  await createRun(orgId, run, async (tx) => {
    await origin.alongside?.(tx, id);
    await issue?.link?.(tx, id);
    await queueRunWebhooks(tx, { orgId, runId: id }, "run.started");
  });
  return readRunView(orgId, id);
}
