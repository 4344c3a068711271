import { authenticate, readQuery, route } from "@/app/api/_http";
import { auditQuerySchema } from "@/lib/contracts/audit";
import { readAuditLog } from "@/lib/operations/audit/read-audit-log";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await readAuditLog(actor, id, readQuery(request, auditQuerySchema)));
});
