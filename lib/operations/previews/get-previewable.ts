import { type Actor, authorise } from "../access";
import { appToPreview } from "./app-to-preview";

/** `command` starts the commit's web app, and is null if it has none. */
export async function getPreviewable(
  actor: Actor,
  projectId: string,
  commit: string,
): Promise<{ command: string | null }> {
  const { orgId } = await authorise(actor, "read", "project", projectId);
  return { command: (await appToPreview(orgId, projectId, commit))?.command ?? null };
}
