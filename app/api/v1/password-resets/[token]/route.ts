import { serve } from "@/app/api/_http";
import { getLinkHolder } from "@/lib/operations/accounts/get-link-holder";

export const GET = serve("GET /password-resets/{token}", ({ params }) => getLinkHolder("reset", params.token));
