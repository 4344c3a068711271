import type { FixedPipeline } from "@/lib/contracts/pipelines";
import type { NewRun } from "@/lib/contracts/runs";
import { storable } from "@/lib/core/text";
import { mustReadPipeline } from "@/lib/core/workflows/pipeline/definition/source";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { mustOffer, readProjectPipelines } from "./project-pipelines";

/** In characters. Every decision loads it. */
const SHORT_BRIEF = 8000;

/** Every run gets one, because its lead may choose the pipeline for a task. The caller has checked who may. */
export async function fixPipeline(
  orgId: string,
  projectId: string,
  { brief, workflow, pipeline, askBeforeApply = false }: NewRun,
): Promise<FixedPipeline> {
  const offered = await inOrganisation(orgId, (tx) => readProjectPipelines(tx, projectId));
  return storable({
    definition: mustReadPipeline(mustOffer(offered, pipeline ?? offered.default).source),
    askBeforeApply,
    ...(workflow === "pipeline" && brief.length <= SHORT_BRIEF && { brief }),
  });
}
