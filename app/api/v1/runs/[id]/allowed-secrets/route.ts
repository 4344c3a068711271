import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { secretAllowanceSchema } from "@/lib/contracts/report";
import { allowSecret } from "@/lib/operations/runs/allow-secret";

export const POST = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  await allowSecret(actor, id, await readJson(request, secretAllowanceSchema));
  return noContent();
});
