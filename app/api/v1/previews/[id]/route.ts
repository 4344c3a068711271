import { serve } from "@/app/api/_http";
import { stopPreview } from "@/lib/operations/previews/stop-preview";

export const DELETE = serve("DELETE /previews/{id}", ({ actor, params }) => stopPreview(actor, params.id));
