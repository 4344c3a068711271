import { serve } from "@/app/api/_http";
import { pauseRun } from "@/lib/operations/runs/pause-run";

export const POST = serve("POST /runs/{id}/pause", ({ actor, params, body }) => pauseRun(actor, params.id, body));
