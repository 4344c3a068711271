import { route } from "@/app/api/_http";
import { serviceMetrics } from "@/lib/engine/service-metrics";
import { METRICS_CONTENT_TYPE, processMetrics, requireMetricsToken } from "@/lib/platform/metrics";
import { repeatedWarning } from "@/lib/platform/repeated-warning";

const warn = repeatedWarning("The metrics lack what Postgres holds");

export const GET = route(async (request) => {
  requireMetricsToken(request.headers.get("authorization"));
  // The process's own figures matter most when Postgres is away.
  const parts = await Promise.all([processMetrics(), serviceMetrics().catch((error: unknown) => void warn(error))]);
  return new Response(parts.join("\n"), { headers: { "content-type": METRICS_CONTENT_TYPE } });
});
