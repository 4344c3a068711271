import { serve } from "@/app/api/_http";
import { getEnvironment } from "@/lib/operations/environment/get-environment";

export const GET = serve("GET /projects/{id}/environment", ({ actor, params }) => getEnvironment(actor, params.id));
