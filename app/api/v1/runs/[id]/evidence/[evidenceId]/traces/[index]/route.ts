import { attachment, authenticate, route } from "@/app/api/_http";
import { readEvidenceFile } from "@/lib/operations/runs/read-evidence-file";

export const GET = route<{ id: string; evidenceId: string; index: string }>(async (request, params) => {
  const actor = await authenticate(request);
  const content = await readEvidenceFile(actor, params.id, params.evidenceId, "trace", Number(params.index));
  return attachment({ name: "trace.zip", type: "application/zip", content });
});
