import { storableText } from "@/lib/core/text";
import { git, GitError, objectId, records, runGit, type Repository } from "./run-git";

export interface CommitSummary {
  commit: string;
  author: string;
  /** ISO 8601. */
  date: string;
  subject: string;
}

/** A commit counts as its own ancestor. */
export async function isAncestor(repository: Repository, ancestor: string, descendant: string): Promise<boolean> {
  const args = ["merge-base", "--is-ancestor", objectId(ancestor), objectId(descendant)];
  return !(await runGit(repository, args, { mayDecline: true })).declined;
}

export async function treeOf(repository: Repository, commit: string): Promise<string> {
  return git(repository, ["rev-parse", "--verify", `${objectId(commit)}^{tree}`]);
}

export async function commitTree(
  repository: Repository,
  { tree, parents, message }: { tree: string; parents: string[]; message: string },
): Promise<string> {
  const args = ["commit-tree", objectId(tree), ...parents.flatMap((parent) => ["-p", objectId(parent)])];
  return git(repository, args, { input: `${storableText(message).trim()}\n` });
}

/** Moves no ref. After a conflict, the tree holds git's markers. */
export async function mergeCommits(
  repository: Repository,
  ours: string,
  theirs: string,
): Promise<{ tree: string; conflicts: string[] }> {
  const flags = ["--write-tree", "-z", "--name-only", "--no-messages", "--allow-unrelated-histories"];
  const args = ["merge-tree", ...flags, objectId(ours), objectId(theirs)];
  const { stdout, declined } = await runGit(repository, args, { mayDecline: true });
  const [tree, ...conflicts] = records(stdout.toString());
  if (!tree || (declined && conflicts.length === 0)) {
    throw new GitError("merge-tree", `${ours} and ${theirs} cannot be merged.`);
  }
  return { tree, conflicts };
}

/** Newest first. */
export async function recentCommits(repository: Repository, commit: string, count: number): Promise<CommitSummary[]> {
  const args = ["log", "-z", `--max-count=${count}`, "--format=%H%n%an%n%aI%n%s", objectId(commit), "--"];
  return records(await git(repository, args)).map((record) => {
    const [id = "", author = "", date = "", subject = ""] = record.split("\n");
    return { commit: id, author, date, subject };
  });
}
