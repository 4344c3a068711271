import { Gauge, Registry } from "prom-client";
import { acrossOrganisations, type Transaction } from "@/lib/platform/database/transactions";
import { watcherCount } from "./events";
import { WORKER_SILENCE_SECONDS } from "./health";

interface Sample extends Record<string, string | number> {
  value: number;
}

interface Reading {
  name: string;
  help: string;
  read(tx: Transaction): Promise<Sample[]>;
}

/** The state of the whole service, as Postgres has it. No label names a tenant. */
const READINGS: Reading[] = [
  {
    name: "proofline_workers",
    help: "Workers that are taking phases.",
    read: (tx) => tx.$queryRaw`
      SELECT count(*)::float AS value FROM "Worker"
      WHERE "seenAt" > now() - make_interval(secs => ${WORKER_SILENCE_SECONDS})`,
  },
  {
    name: "proofline_queue_depth",
    help: "Phases that wait for a worker or for a slot.",
    read: (tx) => tx.$queryRaw`
      SELECT count(*)::float AS value FROM "Phase" WHERE state IN ('live', 'stopping') AND "leaseToken" IS NULL`,
  },
  {
    name: "proofline_queue_age_seconds",
    help: "How long ago the oldest of them was queued.",
    read: (tx) => tx.$queryRaw`
      SELECT coalesce(extract(epoch FROM now() - min("queuedAt")), 0)::float AS value
      FROM "Phase" WHERE state IN ('live', 'stopping') AND "leaseToken" IS NULL`,
  },
  {
    name: "proofline_phases",
    help: "Phases that have not ended.",
    read: (tx) => tx.$queryRaw`
      SELECT kind, count(*)::float AS value,
             CASE WHEN state = 'held' THEN 'held' WHEN "leaseToken" IS NULL THEN 'queued' ELSE 'running' END AS status
      FROM "Phase" WHERE state IN ('held', 'live', 'stopping') GROUP BY kind, status`,
  },
  {
    name: "proofline_sessions",
    help: "Running phases that have launched an agent, by the vendor of the latest.",
    read: (tx) => tx.$queryRaw`
      SELECT latest.vendor, count(*)::float AS value
      FROM "Phase" phase,
           LATERAL (SELECT vendor FROM "Session" WHERE "phaseId" = phase.id ORDER BY "startedAt" DESC LIMIT 1) latest
      WHERE phase.state IN ('live', 'stopping') AND phase."leaseToken" IS NOT NULL GROUP BY latest.vendor`,
  },
  {
    name: "proofline_runs",
    help: "Runs that have not ended.",
    read: (tx) => tx.$queryRaw`
      SELECT status, count(*)::float AS value FROM "Run" WHERE "endedAt" IS NULL GROUP BY status`,
  },
  {
    name: "proofline_month_spend_usd",
    help: "What all organisations have spent on models in this calendar month (UTC).",
    read: (tx) => tx.$queryRaw`
      SELECT vendor, sum(usd) AS value FROM "ModelRequest"
      WHERE billed AND "orgId" IN (SELECT id FROM "Organisation") AND at >= date_trunc('month', now()) GROUP BY vendor`,
  },
  {
    name: "proofline_watchers",
    help: "Event streams that this web process has open.",
    read: () => Promise.resolve([{ value: watcherCount() }]),
  },
];

export function serviceMetrics(): Promise<string> {
  return acrossOrganisations(async (tx) => {
    const registry = new Registry();
    for (const { name, help, read } of READINGS) {
      const samples = await read(tx);
      if (!samples[0]) continue;
      const labelNames = Object.keys(samples[0]).filter((label) => label !== "value");
      const gauge = new Gauge({ name, help, labelNames, registers: [registry] });
      for (const { value, ...labels } of samples) gauge.set(labels, value);
    }
    return registry.metrics();
  });
}
