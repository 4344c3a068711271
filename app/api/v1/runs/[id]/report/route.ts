import { authenticate, readQuery, route } from "@/app/api/_http";
import { reportQuerySchema } from "@/lib/contracts/report";
import { reportAsMarkdown } from "@/lib/core/report/markdown";
import { getReport } from "@/lib/operations/reports/get-report";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const { format } = readQuery(request, reportQuerySchema);
  const report = await getReport(actor, id);
  if (format !== "markdown") return Response.json(report);
  return new Response(reportAsMarkdown(report), {
    headers: { "content-type": "text/markdown; charset=utf-8", "x-content-type-options": "nosniff" },
  });
});
