import { serve } from "@/app/api/_http";
import { getPreviewable } from "@/lib/operations/previews/get-previewable";
import { startPreview } from "@/lib/operations/previews/start-preview";

export const GET = serve("GET /projects/{id}/previews/{commit}", ({ actor, params }) =>
  getPreviewable(actor, params.id, params.commit),
);

export const POST = serve("POST /projects/{id}/previews/{commit}", ({ actor, params }) =>
  startPreview(actor, params.id, params.commit),
);
