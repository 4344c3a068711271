import { serve } from "@/app/api/_http";
import { requestVerification } from "@/lib/operations/accounts/request-verification";

export const POST = serve("POST /me/verification", ({ actor }) => requestVerification(actor));
