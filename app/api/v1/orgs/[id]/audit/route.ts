import { serve } from "@/app/api/_http";
import { readAuditLog } from "@/lib/operations/audit/read-audit-log";

export const GET = serve("GET /orgs/{id}/audit", ({ actor, params, query }) => readAuditLog(actor, params.id, query));
