import { attachment, serve } from "@/app/api/_http";
import { exportAuditLog } from "@/lib/operations/audit/export-audit-log";

export const GET = serve("GET /orgs/{id}/audit/csv", async ({ actor, params, query }) =>
  attachment(await exportAuditLog(actor, params.id, query)),
);
