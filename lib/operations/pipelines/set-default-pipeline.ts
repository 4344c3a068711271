import type { DefaultPipeline, ProjectPipelines } from "@/lib/contracts/pipelines";
import { audit } from "@/lib/engine/audit";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { lockProjectPipelines, mustOffer } from "./project-pipelines";

export async function setDefaultPipeline(
  actor: Actor,
  projectId: string,
  choice: DefaultPipeline,
): Promise<ProjectPipelines> {
  const { orgId } = await authorise(actor, "project.change", "project", projectId);
  return inOrganisation(orgId, async (tx) => {
    const { projectName, ...offered } = await lockProjectPipelines(tx, projectId);
    const { name } = mustOffer(offered, choice.default);
    if (name === offered.default) return offered;

    await tx.project.update({ where: { id: projectId }, data: { defaultPipeline: name } });
    const summary = `${projectName}: Made ${name} the default pipeline`;
    await audit(tx, { orgId, actor, action: "project.pipelines", summary });
    return { ...offered, default: name };
  });
}
