import { authenticate, readJson, route } from "@/app/api/_http";
import { modelChoicesSchema } from "@/lib/contracts/organisations";
import { setModels } from "@/lib/operations/providers/set-models";
import { type ProviderParams, vendorOf } from "../../vendor-param";

export const PUT = route<ProviderParams>(async (request, params) => {
  const actor = await authenticate(request);
  const models = await readJson(request, modelChoicesSchema);
  return Response.json(await setModels(actor, params.id, vendorOf(params), models));
});
