import { serve } from "@/app/api/_http";
import { requestPasswordReset } from "@/lib/operations/accounts/request-password-reset";

export const POST = serve("POST /password-resets", ({ body }) => requestPasswordReset(body));
