import { detectChecks, detectEveryCheck } from "@/lib/checks/detect-checks";
import type { CommitFiles } from "@/lib/checks/detection/ecosystem";
import type { ProjectCheck } from "@/lib/contracts/projects";
import { describeDropped } from "@/lib/core/checks/dropped";
import { filesOfCommit } from "@/lib/git/commit-files";
import { counterpartOf } from "./checks/check-list";
import { withPreparation } from "./environment/prepare";
import type { ProjectWork } from "./environment/project-work";

/** The project's own checks for `commit`. Removing a script does not remove a check that `mergedOnto` has. */
export async function projectChecksAt(work: ProjectWork, commit: string, mergedOnto?: string): Promise<ProjectCheck[]> {
  if (work.project.checks) return withPreparation(work, work.project.checks);
  const detectAt = async (at: string) => detectChecks(await filesAt(work, at));
  const [own, earlier] = await Promise.all([detectAt(commit), mergedOnto ? detectAt(mergedOnto) : []]);
  // These two go with the dependencies, of which a project may drop the last.
  const lasting = earlier.filter(({ kind }) => kind !== "install" && kind !== "audit");
  return withPreparation(work, [...own, ...lasting.filter((check) => !counterpartOf(check, earlier, own))]);
}

export async function droppedChecksAt(work: ProjectWork, commit: string): Promise<ProjectCheck[]> {
  return work.project.checks ? [] : (await detectEveryCheck(await filesAt(work, commit))).dropped;
}

export async function reportDroppedChecks(work: ProjectWork, commit: string): Promise<void> {
  const dropped = await droppedChecksAt(work, commit);
  if (dropped.length > 0) await work.emit({ type: "notice", text: describeDropped(dropped) });
}

export function filesAt({ repository }: ProjectWork, commit: string): Promise<CommitFiles> {
  return filesOfCommit(repository, commit);
}
