import { createHash, timingSafeEqual } from "node:crypto";
import { collectDefaultMetrics, Counter, Histogram, Registry } from "prom-client";
import { AppError } from "@/lib/contracts/errors";
import { config } from "./config";
import { singleton } from "./singleton";

export const METRICS_CONTENT_TYPE = Registry.PROMETHEUS_CONTENT_TYPE;

/** What this process has done since it started. docs/operations.md lists each. */
export const metrics = singleton("metrics", () => {
  const registry = new Registry();
  const registers = [registry];
  return {
    registry,
    leasesReclaimed: new Counter({
      name: "proofline_leases_reclaimed_total",
      help: "Phases taken back from a worker that stopped answering.",
      registers,
    }),
    phaseSeconds: new Histogram({
      name: "proofline_phase_duration_seconds",
      help: "How long a worker held a phase.",
      labelNames: ["kind"],
      buckets: [0.1, 1, 5, 15, 60, 300, 900, 3600],
      registers,
    }),
    requestSeconds: new Histogram({
      name: "proofline_http_request_duration_seconds",
      help: "How long the API took to begin its answer.",
      labelNames: ["method", "route", "status"],
      buckets: [0.005, 0.025, 0.1, 0.25, 1, 5, 30],
      registers,
    }),
    modelRequestSeconds: new Histogram({
      name: "proofline_model_request_duration_seconds",
      help: "How long a session's request to the gateway took, to its last byte.",
      labelNames: ["vendor", "status"],
      buckets: [0.1, 1, 5, 15, 60, 300],
      registers,
    }),
  };
});

/** From the first scrape, since watching the event loop costs an idle process a hundred wake-ups a second. */
const withProcessMetrics = singleton("process-metrics", () => {
  const { registry } = metrics();
  collectDefaultMetrics({ register: registry });
  return registry;
});

export function processMetrics(): Promise<string> {
  return withProcessMetrics().metrics();
}

export function requireMetricsToken(authorization: string | null | undefined): void {
  const { metricsToken } = config();
  if (!metricsToken) throw new AppError("not_found", "Metrics are off. Set PROOFLINE_METRICS_TOKEN to turn them on.");
  const given = /^Bearer +(.+)$/i.exec(authorization ?? "")?.[1] ?? "";
  if (!timingSafeEqual(digestOf(given), digestOf(metricsToken))) {
    throw new AppError("unauthenticated", "Send PROOFLINE_METRICS_TOKEN as a bearer token.");
  }
}

function digestOf(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}
