import { noContent, readJson, route } from "@/app/api/_http";
import { refuseOtherOrigin } from "@/app/api/_http/origin";
import { passwordResetSchema } from "@/lib/contracts/accounts";
import { resetPassword } from "@/lib/operations/accounts/reset-password";

export const POST = route(async (request) => {
  refuseOtherOrigin(request.headers.get("origin"));
  await resetPassword(await readJson(request, passwordResetSchema));
  return noContent();
});
