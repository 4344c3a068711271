import { serve } from "@/app/api/_http";
import { getLinkHolder } from "@/lib/operations/accounts/get-link-holder";

export const GET = serve("GET /verifications/{token}", ({ params }) => getLinkHolder("verify", params.token));
