import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { checkpointAnswerSchema } from "@/lib/contracts/runs";
import { answerCheckpoint } from "@/lib/operations/checkpoints/answer-checkpoint";

export const POST = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  await answerCheckpoint(actor, id, await readJson(request, checkpointAnswerSchema));
  return noContent();
});
