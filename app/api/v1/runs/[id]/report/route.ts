import { serve } from "@/app/api/_http";
import { reportAsMarkdown } from "@/lib/core/report/markdown";
import { getReport } from "@/lib/operations/reports/get-report";

export const GET = serve("GET /runs/{id}/report", async ({ actor, params, query }) => {
  const report = await getReport(actor, params.id);
  if (query.format !== "markdown") return report;
  return new Response(reportAsMarkdown(report), {
    headers: { "content-type": "text/markdown; charset=utf-8", "x-content-type-options": "nosniff" },
  });
});
