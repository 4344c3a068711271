import { serve } from "@/app/api/_http";
import { getStandalonePhase } from "@/lib/operations/get-standalone-phase";

export const GET = serve("GET /phases/{id}", ({ actor, params }) => getStandalonePhase(actor, params.id));
