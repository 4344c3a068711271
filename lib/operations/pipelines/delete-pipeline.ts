import { AppError } from "@/lib/contracts/errors";
import { audit } from "@/lib/engine/audit";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { lockProjectPipelines } from "./project-pipelines";

/** A preset that was edited goes back to how it is shipped. */
export async function deletePipeline(actor: Actor, projectId: string, name: string): Promise<void> {
  const { orgId } = await authorise(actor, "project.change", "project", projectId);
  await inOrganisation(orgId, async (tx) => {
    const offered = await lockProjectPipelines(tx, projectId);
    const origin = offered.pipelines.find((pipeline) => pipeline.name === name)?.origin;
    if (!origin) throw new AppError("not_found", "This project has no such pipeline.");
    if (origin === "preset") throw new AppError("conflict", `${name} is a preset, which cannot be deleted.`);
    if (origin === "project" && offered.default === name)
      throw new AppError("conflict", `${name} is the project's default. Make another the default first.`);

    await tx.pipeline.deleteMany({ where: { projectId, name } });
    const what = origin === "edited" ? `Restored the preset pipeline ${name}` : `Deleted the pipeline ${name}`;
    await audit(tx, { orgId, actor, action: "project.pipelines", summary: `${offered.projectName}: ${what}` });
  });
}
