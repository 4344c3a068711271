import { noContent, readJson, route } from "@/app/api/_http";
import { refuseOtherOrigin } from "@/app/api/_http/origin";
import { resetRequestSchema } from "@/lib/contracts/accounts";
import { requestPasswordReset } from "@/lib/operations/accounts/request-password-reset";

export const POST = route(async (request) => {
  refuseOtherOrigin(request.headers.get("origin"));
  await requestPasswordReset(await readJson(request, resetRequestSchema));
  return noContent();
});
