import { serve } from "@/app/api/_http";
import { readUpload } from "@/app/api/_http/upload";
import { previewBrief } from "@/lib/operations/briefs/preview-brief";

export const POST = serve("POST /orgs/{id}/briefs", ({ request, actor, params, query }) =>
  previewBrief(actor, params.id, query, () => readUpload(request)),
);
