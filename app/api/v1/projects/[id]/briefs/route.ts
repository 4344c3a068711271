import { serve } from "@/app/api/_http";
import { readNamedFiles } from "@/lib/operations/briefs/read-named-files";

export const POST = serve("POST /projects/{id}/briefs", ({ actor, params, body }) =>
  readNamedFiles(actor, params.id, body),
);
