import { serve } from "@/app/api/_http";
import { signUp } from "@/lib/operations/accounts/sign-up";

export const POST = serve("POST /signup", ({ body }) => signUp(body));
