import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { variableChangeSchema, variableKeySchema } from "@/lib/contracts/environment";
import { deleteVariable, setVariable } from "@/lib/operations/environment/variables";

export const PUT = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  await setVariable(actor, id, await readJson(request, variableChangeSchema));
  return noContent();
});

export const DELETE = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  await deleteVariable(actor, id, await readJson(request, variableKeySchema));
  return noContent();
});
