import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { triageChangeSchema } from "@/lib/contracts/intake";
import { overruleTriage } from "@/lib/operations/runs/overrule-triage";

export const PUT = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  await overruleTriage(actor, id, await readJson(request, triageChangeSchema));
  return noContent();
});
