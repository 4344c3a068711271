import { attachment, authenticate, route } from "@/app/api/_http";
import { downloadBoard } from "@/lib/operations/pipelines/download-board";

export const GET = route<{ id: string; attemptId: string }>(async (request, { id, attemptId }) => {
  const actor = await authenticate(request);
  return attachment(await downloadBoard(actor, id, attemptId));
});
