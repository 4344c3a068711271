import { serve } from "@/app/api/_http";
import { addFix } from "@/lib/operations/runs/add-fix";

export const POST = serve("POST /checkpoints/{id}/take-over", ({ actor, params }) => addFix(actor, params.id));
