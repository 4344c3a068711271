import { signInAnew } from "@/app/_auth/cookie";
import { serve } from "@/app/api/_http";
import { changePassword } from "@/lib/operations/accounts/change-password";

export const PUT = serve("PUT /me/password", async ({ actor, body }) => signInAnew(await changePassword(actor, body)));
