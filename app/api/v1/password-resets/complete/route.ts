import { serve } from "@/app/api/_http";
import { resetPassword } from "@/lib/operations/accounts/reset-password";

export const POST = serve("POST /password-resets/complete", ({ body }) => resetPassword(body));
