import { attachment, serve } from "@/app/api/_http";
import { readEvidenceFile } from "@/lib/operations/runs/read-evidence-file";

export const GET = serve("GET /runs/{id}/evidence/{evidenceId}/traces/{index}", async ({ actor, params }) => {
  const content = await readEvidenceFile(actor, params.id, params.evidenceId, "trace", Number(params.index));
  return attachment({ name: "trace.zip", type: "application/zip", content });
});
