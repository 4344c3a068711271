import { AppError } from "@/lib/contracts/errors";
import type { ProjectView } from "@/lib/contracts/projects";
import { counted, listed, shellQuote, shortCommit } from "@/lib/core/text";
import type { Server } from "../server";
import { tell, warn } from "../terminal/output";
import { type Checkout, uncommittedPaths } from "./checkout";
import { fetchInto, type Remote, remoteOf } from "./remote";

const MOST_NAMED = 5;

/** Answers with the branch that a run should start from, or with nothing for a checkout that has no commit. */
export async function pushBranch(
  server: Server,
  project: ProjectView,
  { branch: local, commit }: Checkout,
  force: boolean,
): Promise<string | undefined> {
  await warnOfUncommitted();
  if (!commit) return void warn("This checkout has no commit yet, so nothing is pushed.");

  const branch = nameOnServer(local, commit, project);
  const remote = remoteOf(server, project);
  const options = ["--porcelain", "--no-follow-tags", "--recurse-submodules=no", ...(force ? ["--force"] : [])];
  const { ok, said } = await remote.git("push", ...options, remote.url, `${commit}:refs/heads/${branch}`);
  if (!ok) throw new AppError("conflict", `No run was started. ${await whyRefused(remote, branch, said)}`);
  tell(`Pushed ${branch} at ${shortCommit(commit)} to ${project.name}.`);
  return branch;
}

async function warnOfUncommitted(): Promise<void> {
  const paths = await uncommittedPaths();
  if (paths.length === 0) return;
  const rest = paths.length > MOST_NAMED ? [counted(paths.length - MOST_NAMED, "other")] : [];
  warn(`The run will not see your uncommitted changes to ${listed([...paths.slice(0, MOST_NAMED), ...rest])}.`);
}

/** CI checks out a bare commit, and only the engine writes `proofline/*`, such as the result of an earlier run. */
function nameOnServer(branch: string | null, commit: string, { defaultBranch }: ProjectView): string {
  if (branch !== null && !/^proofline(\/|$)/i.test(branch)) return branch;
  // The first branch of a project becomes its default.
  return defaultBranch === null ? "main" : `commit-${commit.slice(0, 12)}`;
}

async function whyRefused(remote: Remote, branch: string, said: string): Promise<string> {
  if (/\[rejected\] \((fetch first|non-fast-forward)\)/.test(said)) {
    const theirs = `proofline/${branch}`;
    const { ok } = await fetchInto(remote, `+refs/heads/${branch}:refs/remotes/${theirs}`);
    const merge = ok ? `Take them in with \`git merge ${shellQuote(theirs)}\`` : "Take them in";
    return `The project's ${branch} has commits that yours lacks. ${merge}, or discard them with --force-push.`;
  }
  if (said.includes("shallow update not allowed")) {
    return "This clone is shallow, and the project lacks its history. Run `git fetch --unshallow` first.";
  }
  return `${branch} could not be pushed.\n${said}`;
}
