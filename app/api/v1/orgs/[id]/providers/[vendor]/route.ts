import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { providerKeySchema } from "@/lib/contracts/organisations";
import { deleteProvider } from "@/lib/operations/providers/delete-provider";
import { setProvider } from "@/lib/operations/providers/set-provider";
import { type ProviderParams, vendorOf } from "../vendor-param";

export const PUT = route<ProviderParams>(async (request, params) => {
  const actor = await authenticate(request);
  const key = await readJson(request, providerKeySchema);
  return Response.json(await setProvider(actor, params.id, vendorOf(params), key));
});

export const DELETE = route<ProviderParams>(async (request, params) => {
  const actor = await authenticate(request);
  await deleteProvider(actor, params.id, vendorOf(params));
  return noContent();
});
