import type { Author } from "@/lib/contracts/take-over";
import { storableText } from "@/lib/core/text";
import { git, GitError, objectId, records, runGit, type Repository } from "./run-git";
import { noteTreeOf } from "./trees";

export { treeOf } from "./trees";

interface CommitSummary {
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

interface NewCommit {
  tree: string;
  parents: string[];
  message: string;
  /** The first is the author, and the others end the message as co-authors. Without any, the author is the engine. */
  authors?: Author[];
}

export async function commitTree(repository: Repository, commit: NewCommit): Promise<string> {
  const { tree, parents, message, authors: [author, ...others] = [] } = commit;
  const args = ["commit-tree", objectId(tree), ...parents.flatMap((parent) => ["-p", objectId(parent)])];
  const lines = [message.trim(), ...others.map(({ name, email }) => `Co-authored-by: ${name} <${email}>`)];
  const id = await git(repository, args, {
    input: `${storableText(lines.join("\n"))}\n`,
    env: author && { GIT_AUTHOR_NAME: author.name, GIT_AUTHOR_EMAIL: author.email },
  });
  noteTreeOf(repository, id, tree);
  return id;
}

/** Null when the two share no history. */
export async function mergeBase(repository: Repository, one: string, other: string): Promise<string | null> {
  return (await git(repository, ["merge-base", objectId(one), objectId(other)], { mayDecline: true })) || null;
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
