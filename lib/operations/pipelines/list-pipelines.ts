import type { ProjectPipelines } from "@/lib/contracts/pipelines";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { readProjectPipelines } from "./project-pipelines";

export async function listPipelines(actor: Actor, projectId: string): Promise<ProjectPipelines> {
  const { orgId } = await authorise(actor, "read", "project", projectId);
  return inOrganisation(orgId, (tx) => readProjectPipelines(tx, projectId));
}
