import { attachment, serve } from "@/app/api/_http";
import { exportProject } from "@/lib/operations/projects/export-project";

export const GET = serve("GET /projects/{id}/export", async ({ actor, params }) =>
  attachment(await exportProject(actor, params.id)),
);
