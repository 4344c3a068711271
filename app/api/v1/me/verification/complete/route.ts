import { serve } from "@/app/api/_http";
import { verifyEmail } from "@/lib/operations/accounts/verify-email";

export const POST = serve("POST /me/verification/complete", ({ actor, body }) => verifyEmail(actor, body.token));
