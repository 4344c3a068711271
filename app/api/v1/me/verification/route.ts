import { authenticate, noContent, route } from "@/app/api/_http";
import { requestVerification } from "@/lib/operations/accounts/request-verification";

export const POST = route(async (request) => {
  await requestVerification(await authenticate(request));
  return noContent();
});
