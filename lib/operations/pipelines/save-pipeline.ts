import { AppError } from "@/lib/contracts/errors";
import { MAX_PIPELINES, type PipelineSource, type ProjectPipelines } from "@/lib/contracts/pipelines";
import { listed, storable } from "@/lib/core/text";
import { mustReadPipeline } from "@/lib/core/workflows/pipeline/definition/source";
import { audit } from "@/lib/engine/audit";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { lockProjectPipelines, readProjectPipelines } from "./project-pipelines";

/** Adds the pipeline, or replaces the one of its name. Runs that have started keep their own copy. */
export async function savePipeline(
  actor: Actor,
  projectId: string,
  name: string,
  { source }: PipelineSource,
): Promise<ProjectPipelines> {
  const { orgId } = await authorise(actor, "project.change", "project", projectId);
  const pipeline = mustReadPipeline(source);
  if (pipeline.name !== name)
    throw new AppError("invalid", `The definition is of ${pipeline.name}, so save it under that name.`);

  return inOrganisation(orgId, async (tx) => {
    const { pipelines, projectName } = await lockProjectPipelines(tx, projectId);
    if (pipelines.length >= MAX_PIPELINES && pipelines.every((other) => other.name !== name))
      throw new AppError("conflict", `A project has at most ${MAX_PIPELINES} pipelines. Delete one first.`);

    const written = storable({ source, description: pipeline.description });
    await tx.pipeline.upsert({
      where: { projectId_name: { projectId, name } },
      create: { orgId, projectId, name, ...written },
      update: written,
    });
    const summary = `${projectName}: Saved the pipeline ${name}, with ${listed(pipeline.roles.map(({ id }) => id))}`;
    await audit(tx, { orgId, actor, action: "project.pipelines", summary });
    return readProjectPipelines(tx, projectId);
  });
}
