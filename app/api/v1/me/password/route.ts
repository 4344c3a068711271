import { signInAnew } from "@/app/_auth/cookie";
import { authenticate, readJson, route } from "@/app/api/_http";
import { passwordChangeSchema } from "@/lib/contracts/accounts";
import { changePassword } from "@/lib/operations/accounts/change-password";

export const PUT = route(async (request) => {
  const actor = await authenticate(request);
  return signInAnew(await changePassword(actor, await readJson(request, passwordChangeSchema)));
});
