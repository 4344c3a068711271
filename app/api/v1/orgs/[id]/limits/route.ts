import { serve } from "@/app/api/_http";
import { getLimits } from "@/lib/operations/limits/get-limits";

export const GET = serve("GET /orgs/{id}/limits", ({ actor, params }) => getLimits(actor, params.id));
