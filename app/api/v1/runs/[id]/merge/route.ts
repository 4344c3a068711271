import { serve } from "@/app/api/_http";
import { mergeRun } from "@/lib/operations/runs/merge-run";

export const POST = serve("POST /runs/{id}/merge", ({ actor, params }) => mergeRun(actor, params.id));
