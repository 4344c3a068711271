import { serve } from "@/app/api/_http";
import { downloadReport } from "@/lib/operations/reports/download-report";

export const GET = serve("GET /runs/{id}/report/download", async ({ actor, params }) => {
  const { filename, zip } = await downloadReport(actor, params.id);
  return new Response(new Uint8Array(zip), {
    headers: { "content-type": "application/zip", "content-disposition": `attachment; filename="${filename}"` },
  });
});
