import { AppError } from "@/lib/contracts/errors";
import type { StandaloneView } from "@/lib/contracts/standalone";
import { shortCommit } from "@/lib/core/text";
import { startStandalone } from "@/lib/engine/standalone/phases";
import { upstreamOf } from "@/lib/engine/upstream";
import { repositoryOf } from "@/lib/git/repository";
import { fetchSubmodules } from "@/lib/git/submodules";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { appToPreview } from "./app-to-preview";

/** People who ask for the same commit share one preview. */
export async function startPreview(
  actor: Actor,
  projectId: string,
  commit: string,
): Promise<StandaloneView<"preview">> {
  const { orgId } = await authorise(actor, "preview.control", "project", projectId);
  const app = await appToPreview(orgId, projectId, commit);
  if (!app)
    throw new AppError(
      "conflict",
      `No web app was found at ${shortCommit(commit)}. A Procfile's "web:" line can say how to start one.`,
    );
  // A run has fetched its own. No run need have seen a commit of the default branch.
  if (app.trusted === commit) {
    const project = await inOrganisation(orgId, (tx) => tx.project.findUniqueOrThrow({ where: { id: projectId } }));
    await fetchSubmodules(repositoryOf(orgId, projectId), upstreamOf(project), commit);
  }
  return startStandalone(orgId, {
    kind: "preview",
    projectId,
    subject: commit,
    spec: { orgId, projectId, commit, ...app },
  });
}
