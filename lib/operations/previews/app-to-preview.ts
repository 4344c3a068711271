import { detectApp, type WebApp } from "@/lib/checks/detect-app";
import { detectChecks } from "@/lib/checks/detect-checks";
import { AppError } from "@/lib/contracts/errors";
import { projectViewSchema } from "@/lib/contracts/projects";
import { defaultBranch } from "@/lib/git/branches";
import { isAncestor } from "@/lib/git/commits";
import { listFiles, readFile } from "@/lib/git/files";
import { repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";

/** Null if the commit holds no web app. Refuses one that has not merged, into a run's branch or the default one. */
export async function appToPreview(
  orgId: string,
  projectId: string,
  commit: string,
): Promise<(WebApp & { trusted: string }) | null> {
  const repository = repositoryOf(orgId, projectId);
  const { project, run } = await inOrganisation(orgId, async (tx) => ({
    project: await tx.project.findUniqueOrThrow({ where: { id: projectId } }),
    run: await tx.run.findFirst({
      where: { projectId, OR: [{ headCommit: commit }, { tasks: { some: { commit } } }] },
      select: { baseCommit: true, parentRun: { select: { baseCommit: true } } },
    }),
  }));
  const { head } = await defaultBranch(repository);
  // Git fails, rather than says no, for a commit that it does not have.
  const isOnDefault = head !== null && (await isAncestor(repository, commit, head).catch(() => false));
  const trusted = isOnDefault ? commit : (run?.parentRun ?? run)?.baseCommit;
  if (!trusted)
    throw new AppError("invalid", "Give the full id of a commit that has merged, in a run or into the default branch.");

  const files = {
    paths: await listFiles(repository, commit),
    read: (path: string) => readFile(repository, commit, path),
  };
  const checks = projectViewSchema.shape.checks.parse(project.checks) ?? (await detectChecks(files));
  const app = await detectApp(
    files,
    checks.flatMap(({ directory }) => directory ?? []),
  );
  return app && { ...app, trusted };
}
