import { AppError } from "@/lib/contracts/errors";
import { listed } from "@/lib/core/text";
import { defaultBranch, moveBranch, setRunBranch } from "./branches";
import { commitTree, mergeBase, mergeCommits } from "./commits";
import { FOLLOWED, importRepository, remoteHead } from "./import-repository";
import { FETCH, type Upstream, withRemotes } from "./remote";
import { git, type Repository } from "./run-git";

/** Holds the upstream's head when that cannot be merged, so that a person can do it. */
const UNMERGED_BRANCH = "proofline/upstream";
const MAX_RACES = 3;
const MAX_NAMED_CONFLICTS = 5;

/** Brings the upstream's default branch into ours. What was merged or pushed here is never lost. */
export async function followUpstream(repository: Repository, upstream: Upstream): Promise<void> {
  if ((await defaultBranch(repository)).head === null) return importRepository(repository, upstream);
  const followed = await git(repository, ["rev-parse", "--quiet", "--verify", FOLLOWED], { mayDecline: true });
  const theirs = await withRemotes(repository, upstream, async (remoteGit) => {
    const { commit } = await remoteHead(remoteGit, upstream.url);
    if (commit && commit !== followed) await remoteGit([...FETCH, upstream.url, commit]);
    return commit;
  });
  if (!theirs || theirs === followed) return;

  for (let race = 0; race < MAX_RACES; race += 1) {
    const { name, head } = await defaultBranch(repository);
    // With nothing of our own on top, even a history that was rewritten is simply followed.
    const next = head === null || head === followed ? theirs : await combine(repository, name, head, theirs);
    if (await moveBranch(repository, name, next, head))
      return void (await git(repository, ["update-ref", FOLLOWED, theirs]));
  }
  throw new AppError("conflict", "The default branch keeps moving. Try again.");
}

async function combine(repository: Repository, name: string, ours: string, theirs: string): Promise<string> {
  const base = await mergeBase(repository, ours, theirs);
  if (base === ours) return theirs;
  if (base === theirs) return ours;

  const merged = base === null ? null : await mergeCommits(repository, ours, theirs);
  if (merged?.conflicts.length === 0)
    return commitTree(repository, {
      tree: merged.tree,
      parents: [ours, theirs],
      message: `Merge the upstream into ${name}`,
    });

  await setRunBranch(repository, UNMERGED_BRANCH, theirs);
  const why = merged
    ? `It conflicts with ${name} in ${listed(merged.conflicts.slice(0, MAX_NAMED_CONFLICTS))}.`
    : `It shares no history with ${name}.`;
  throw new AppError("conflict", `${why} Merge the branch ${UNMERGED_BRANCH} into ${name}, and push that.`);
}
