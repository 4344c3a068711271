import { detectEveryCheck } from "@/lib/checks/detect-checks";
import { type ProjectSummary, type ProjectView, projectViewSchema } from "@/lib/contracts/projects";
import { policyOf } from "@/lib/engine/approvals";
import { defaultBranch } from "@/lib/git/branches";
import { listFiles, readFile } from "@/lib/git/files";
import { repositoryOf } from "@/lib/git/repository";
import type { Project } from "@/lib/platform/database/generated/client";
import { cloneUrlOf } from "../access";

const settingsSchema = projectViewSchema.pick({ importUrl: true, checks: true, askLead: true, lowestTier: true });

export function projectSummary({ id, orgId, name, demo, createdAt }: Project): ProjectSummary {
  return { id, orgId, name, cloneUrl: cloneUrlOf(id), demo, createdAt: createdAt.toISOString() };
}

/** Reads the repository, so call it outside a transaction. */
export async function readProjectView(project: Project): Promise<ProjectView> {
  const repository = repositoryOf(project.orgId, project.id);
  const { name, head } = await defaultBranch(repository);
  const { checks, dropped } =
    head === null
      ? { checks: [], dropped: [] }
      : await detectEveryCheck({
          paths: await listFiles(repository, head),
          read: (path) => readFile(repository, head, path),
        });
  return {
    ...projectSummary(project),
    ...settingsSchema.parse(project),
    hasImportToken: project.sealedImportToken !== null,
    importNotes: project.importNotes,
    approvals: policyOf(project),
    defaultBranch: head === null ? null : name,
    headCommit: head,
    detectedChecks: checks,
    droppedChecks: dropped,
  };
}
