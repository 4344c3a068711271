import { AppError } from "@/lib/contracts/errors";
import { shortCommit } from "@/lib/core/text";
import { toCheckpoint } from "@/lib/engine/store/rows";
import { recentCommits } from "@/lib/git/commits";
import { type Repository, repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";

/** More than a run ever merges. */
const MAX_RUN_COMMITS = 1000;

/**
 * The run's repository, once each of `commits` is known to be on the run's branch or named by one of its checkpoints.
 * The repository also holds candidates that were refused, some for a secret in them, and those must stay unread.
 */
export async function repositoryWith(orgId: string, runId: string, commits: string[]): Promise<Repository> {
  const run = await inOrganisation(orgId, (tx) =>
    tx.run.findUniqueOrThrow({
      where: { id: runId },
      select: { projectId: true, baseCommit: true, headCommit: true, checkpoints: true },
    }),
  );
  const repository = repositoryOf(orgId, run.projectId);
  const named = run.checkpoints.flatMap((row) => Object.values(toCheckpoint(row).commits ?? {}));
  const others = commits.filter((commit) => ![run.baseCommit, run.headCommit, ...named].includes(commit));
  if (others.length === 0) return repository;

  const history = (await recentCommits(repository, run.headCommit, MAX_RUN_COMMITS)).map(({ commit }) => commit);
  const merged = history.slice(0, history.indexOf(run.baseCommit));
  const stranger = others.find((commit) => !merged.includes(commit));
  if (stranger) throw new AppError("invalid", `${shortCommit(stranger)} is not a commit of this run.`);
  return repository;
}
