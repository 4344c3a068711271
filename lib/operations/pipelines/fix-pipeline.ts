import type { FixedPipeline } from "@/lib/contracts/pipelines";
import { mustReadPipeline } from "@/lib/core/workflows/pipeline/definition/source";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { mustOffer, readProjectPipelines } from "./project-pipelines";

/** Every run gets one, because its lead may choose the pipeline for a task. The caller has checked who may. */
export async function fixPipeline(
  orgId: string,
  projectId: string,
  { pipeline, askBeforeApply = false }: { pipeline?: string; askBeforeApply?: boolean },
): Promise<FixedPipeline> {
  const offered = await inOrganisation(orgId, (tx) => readProjectPipelines(tx, projectId));
  return { definition: mustReadPipeline(mustOffer(offered, pipeline ?? offered.default).source), askBeforeApply };
}
