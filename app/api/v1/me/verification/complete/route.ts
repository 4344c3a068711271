import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { verificationSchema } from "@/lib/contracts/accounts";
import { verifyEmail } from "@/lib/operations/accounts/verify-email";

export const POST = route(async (request) => {
  const actor = await authenticate(request);
  const { token } = await readJson(request, verificationSchema);
  await verifyEmail(actor, token);
  return noContent();
});
