import { attachment, authenticate, readQuery, route } from "@/app/api/_http";
import { auditFilterSchema } from "@/lib/contracts/audit";
import { exportAuditLog } from "@/lib/operations/audit/export-audit-log";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return attachment(await exportAuditLog(actor, id, readQuery(request, auditFilterSchema)));
});
