import { authenticate, route } from "@/app/api/_http";
import { testProvider } from "@/lib/operations/providers/test-provider";
import { type ProviderParams, vendorOf } from "../../vendor-param";

export const POST = route<ProviderParams>(async (request, params) => {
  const actor = await authenticate(request);
  return Response.json(await testProvider(actor, params.id, vendorOf(params)), { status: 202 });
});
