import { serve } from "@/app/api/_http";
import { getInvitation } from "@/lib/operations/invitations/get-invitation";

export const GET = serve("GET /invitations/{token}", ({ params }) => getInvitation(params.token));
