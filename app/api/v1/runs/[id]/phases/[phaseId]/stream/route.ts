import { attachment, serve } from "@/app/api/_http";
import { downloadRawStream } from "@/lib/operations/runs/download-raw-stream";

export const GET = serve("GET /runs/{id}/phases/{phaseId}/stream", async ({ actor, params }) =>
  attachment(await downloadRawStream(actor, params.id, params.phaseId)),
);
