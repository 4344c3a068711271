import { AppError } from "@/lib/contracts/errors";
import type { Author } from "@/lib/contracts/take-over";
import type { Candidate } from "@/lib/core/phase";
import { bullets, oneLine } from "@/lib/core/text";
import { branchHead, HEADS, isEngineRef } from "./branches";
import { commitTree, mergeBase, treeOf } from "./commits";
import { changedPaths } from "./diffs";
import { ENGINE_EMAIL, git, records, type Repository } from "./run-git";

const MAX_DESCRIBED_COMMITS = 50;

export interface PushedWork {
  base: string;
  candidate: Candidate;
  authors: Author[];
  summary: string;
}

/** What a person's branch changes since it left the history of `head`, as one commit. Pin it to keep it. */
export async function readPushedWork(repository: Repository, branch: string, head: string): Promise<PushedWork> {
  if (isEngineRef(HEADS + branch))
    throw new AppError("invalid", "That branch is Proofline's own. Push your fix under another name, and give that.");
  const tip = await branchHead(repository, branch);
  if (!tip) throw new AppError("invalid", `The project has no branch ${branch}. Push it first.`);
  const base = await mergeBase(repository, head, tip);
  if (!base)
    throw new AppError("invalid", `${branch} shares no history with this run. Start it from the run's branch.`);
  const files = await changedPaths(repository, base, tip);
  if (files.length === 0)
    throw new AppError("invalid", `${branch} changes nothing that the run does not have already.`);

  const commits = await peoplesCommits(repository, base, tip);
  const summary = bullets(commits.map(({ subject }) => oneLine(subject, 200)));
  const authors = [...new Map(commits.map(({ author }) => [author.email, author])).values()];
  const tree = await treeOf(repository, tip);
  const commit = await commitTree(repository, { tree, parents: [base], message: `Hand in ${branch}` });
  return { base, candidate: { commit, tree, files, leftOut: [] }, authors, summary };
}

async function peoplesCommits(
  repository: Repository,
  base: string,
  tip: string,
): Promise<{ author: Author; subject: string }[]> {
  const args = ["log", "-z", `--max-count=${MAX_DESCRIBED_COMMITS}`, "--format=%an%n%ae%n%s", `${base}..${tip}`, "--"];
  return records(await git(repository, args)).flatMap((record) => {
    const [name = "", email = "", subject = ""] = record.split("\n");
    // Git refuses to write a name that is only punctuation.
    const isPerson = email !== ENGINE_EMAIL && /[\p{L}\p{N}]/u.test(name);
    return isPerson ? { author: { name: oneLine(name, 200), email: oneLine(email, 200) }, subject } : [];
  });
}
