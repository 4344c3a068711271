import { AppError, isAppError } from "@/lib/contracts/errors";
import { GIT_HOST_NAMES, type GitHostChange, type GitHostView } from "@/lib/contracts/git-host";
import { audit } from "@/lib/engine/audit";
import { connectionOf, hostKindOf, readHostedProject } from "@/lib/engine/git-host/connection";
import { hostApi, type HostConnection } from "@/lib/integrations/git-host";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { gitHostView, saveGitHost } from "./git-host-settings";

/** Another kind is refused unless the host answers as one. */
export async function changeGitHost(actor: Actor, projectId: string, change: GitHostChange): Promise<GitHostView> {
  const { orgId } = await authorise(actor, "project.change", "project", projectId);
  const project = await inOrganisation(orgId, (tx) => readHostedProject(tx, projectId));
  const connection = connectionOf(project, change.kind);
  const { kind } = connection;
  if (kind !== hostKindOf(project)) await requireAnswer(connection);

  return inOrganisation(orgId, async (tx) => {
    const gitHost = await saveGitHost(tx, project, { kind, pullRequests: change.pullRequests, ...change.labelledRuns });
    const { pullRequests, autonomy, budgetUsd } = gitHost;
    const summary = `${project.name}: Its upstream is on ${GIT_HOST_NAMES[kind]}. Pull requests open ${pullRequests === "automatic" ? "by themselves" : "on request"}. A label starts a run with ${autonomy} autonomy and $${budgetUsd}`;
    await audit(tx, { orgId, actor, action: "project.change", summary });
    return gitHostView({ ...project, gitHost });
  });
}

async function requireAnswer(connection: HostConnection): Promise<void> {
  try {
    await (await hostApi(connection)).check();
  } catch (error) {
    if (!isAppError(error)) throw error;
    const name = GIT_HOST_NAMES[connection.kind];
    throw new AppError("invalid", `The upstream could not be read through ${name}'s API. ${error.message}`);
  }
}
