import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { advanceApprovalSchema } from "@/lib/contracts/parts";
import { approveParts } from "@/lib/operations/parts/approve-parts";

export const PUT = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  await approveParts(actor, id, await readJson(request, advanceApprovalSchema));
  return noContent();
});
