import { detectChecks } from "@/lib/checks/detect-checks";
import { runChecks } from "@/lib/checks/run-checks";
import type { ProjectCheck } from "@/lib/contracts/projects";
import { criteriaNamed } from "@/lib/core/lookup";
import type { CheckResult } from "@/lib/core/phase";
import { listFiles, readFile } from "@/lib/git/files";
import { inSession, type Work } from "./work";

/** The project's own checks for `commit`. Removing a script does not remove a check that `mergedOnto` has. */
export async function projectChecksAt(
  { project, repository }: Work,
  commit: string,
  mergedOnto?: string,
): Promise<ProjectCheck[]> {
  if (project.checks) return project.checks;
  const detectAt = async (at: string) =>
    detectChecks({ paths: await listFiles(repository, at), read: (path) => readFile(repository, at, path) });
  const [own, inherited] = await Promise.all([detectAt(commit), mergedOnto ? detectAt(mergedOnto) : []]);
  return [...own, ...inherited.filter(({ kind }) => kind !== "install" && !own.some((check) => check.kind === kind))];
}

/** In a fresh checkout of `commit`, never in a directory that an agent has touched. */
export function checkCommit(
  work: Work,
  commit: string,
  projectChecks: ProjectCheck[],
  criterionIds: string[],
): Promise<CheckResult[]> {
  const criteria = criteriaNamed(work.state, criterionIds).flatMap(({ id, kind, command, target }) =>
    command ? [{ id, kind, command, target }] : [],
  );
  if (projectChecks.length === 0 && criteria.length === 0) return Promise.resolve([]);

  const overlays = work.criteriaFiles.filter(({ overlay }) => overlay);
  return inSession(work, { commit, writable: true }, (runner) =>
    runChecks({
      runner,
      commit,
      projectChecks,
      criteria,
      overlays,
      timeoutSeconds: work.checkTimeoutSeconds,
      emit: work.emit,
    }),
  );
}

/** The criteria alone, after whatever they need installed. */
export async function checkCriteria(work: Work, commit: string, criterionIds: string[]): Promise<CheckResult[]> {
  const installs = (await projectChecksAt(work, commit)).filter(({ kind }) => kind === "install");
  return checkCommit(work, commit, installs, criterionIds);
}
