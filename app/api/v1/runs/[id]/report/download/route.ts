import { authenticate, route } from "@/app/api/_http";
import { downloadReport } from "@/lib/operations/reports/download-report";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const { filename, zip } = await downloadReport(actor, id);
  return new Response(new Uint8Array(zip), {
    headers: { "content-type": "application/zip", "content-disposition": `attachment; filename="${filename}"` },
  });
});
