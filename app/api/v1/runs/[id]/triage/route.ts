import { serve } from "@/app/api/_http";
import { overruleTriage } from "@/lib/operations/runs/overrule-triage";

export const PUT = serve("PUT /runs/{id}/triage", ({ actor, params, body }) => overruleTriage(actor, params.id, body));
