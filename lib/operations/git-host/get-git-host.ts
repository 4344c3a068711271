import type { GitHostView } from "@/lib/contracts/git-host";
import { readHostedProject } from "@/lib/engine/git-host/connection";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { gitHostView } from "./git-host-settings";

export async function getGitHost(actor: Actor, projectId: string): Promise<GitHostView> {
  const { orgId } = await authorise(actor, "read", "project", projectId);
  return gitHostView(await inOrganisation(orgId, (tx) => readHostedProject(tx, projectId)));
}
