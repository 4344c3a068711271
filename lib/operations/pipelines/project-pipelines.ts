import { AppError } from "@/lib/contracts/errors";
import type { OfferedPipeline, ProjectPipelines } from "@/lib/contracts/pipelines";
import { listed } from "@/lib/core/text";
import { offeredWith } from "@/lib/core/workflows/pipeline/definition/offered";
import { DEFAULT_PIPELINE } from "@/lib/core/workflows/pipeline/definition/presets";
import type { Transaction } from "@/lib/platform/database/transactions";

export async function readProjectPipelines(tx: Transaction, projectId: string): Promise<ProjectPipelines> {
  const { defaultPipeline, pipelines } = await tx.project.findUniqueOrThrow({
    where: { id: projectId },
    select: {
      defaultPipeline: true,
      pipelines: { select: { name: true, description: true, source: true }, orderBy: { name: "asc" } },
    },
  });
  return { default: defaultPipeline ?? DEFAULT_PIPELINE.definition.name, pipelines: offeredWith(pipelines) };
}

export function mustOffer({ pipelines }: ProjectPipelines, name: string): OfferedPipeline {
  const found = pipelines.find((pipeline) => pipeline.name === name);
  if (found) return found;
  const names = listed(pipelines.map((pipeline) => pipeline.name));
  throw new AppError("invalid", `This project has no pipeline called ${name}. It has ${names}.`);
}

/** Changes to one project's pipelines take turns, so that its limit holds and its default always exists. */
export async function lockProjectPipelines(
  tx: Transaction,
  projectId: string,
): Promise<ProjectPipelines & { projectName: string }> {
  const [project] = await tx.$queryRaw<{ name: string }[]>`
    SELECT name FROM "Project" WHERE id = ${projectId} FOR NO KEY UPDATE`;
  if (!project) throw new AppError("not_found", "There is no such project.");
  return { ...(await readProjectPipelines(tx, projectId)), projectName: project.name };
}
