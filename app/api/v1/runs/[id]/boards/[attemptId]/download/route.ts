import { attachment, serve } from "@/app/api/_http";
import { downloadBoard } from "@/lib/operations/pipelines/download-board";

export const GET = serve("GET /runs/{id}/boards/{attemptId}/download", async ({ actor, params }) =>
  attachment(await downloadBoard(actor, params.id, params.attemptId)),
);
