import { serve } from "@/app/api/_http";
import { resumeRun } from "@/lib/operations/runs/resume-run";

export const POST = serve("POST /runs/{id}/resume", ({ actor, params }) => resumeRun(actor, params.id));
