import { attachment, authenticate, route } from "@/app/api/_http";
import { downloadRawStream } from "@/lib/operations/runs/download-raw-stream";

export const GET = route<{ id: string; phaseId: string }>(async (request, { id, phaseId }) => {
  const actor = await authenticate(request);
  return attachment(await downloadRawStream(actor, id, phaseId));
});
