import { serve } from "@/app/api/_http";
import { cancelRun } from "@/lib/operations/runs/cancel-run";

export const POST = serve("POST /runs/{id}/cancel", ({ actor, params }) => cancelRun(actor, params.id));
