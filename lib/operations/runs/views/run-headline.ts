import { deliverySchema, type RunSummary, type RunView } from "@/lib/contracts/runs";
import { runStatusSchema, stageSchema } from "@/lib/contracts/words";
import { isoTime } from "@/lib/engine/time";
import type { Run as RunRow } from "@/lib/platform/database/generated/client";

type Headline = Omit<RunSummary, "project" | "verdicts" | "tasks" | "parts" | "openCheckpoints">;

/** What a run's view and its line in a list have in common. */
export function runHeadline(
  row: Omit<RunRow, "brief" | "agenda"> & { project: { demo: boolean } },
  usage: Map<string, RunView["usage"]>,
): Headline {
  return {
    id: row.id,
    title: row.title,
    demo: row.project.demo,
    status: runStatusSchema.parse(row.status),
    reason: row.reason,
    stage: stageSchema.parse(row.stage),
    usage: usage.get(row.id) ?? { tokens: 0, usd: 0, estimated: false },
    budget: { usd: row.budgetUsd, tokens: row.budgetTokens },
    delivery: deliverySchema.nullable().parse(row.delivery),
    startedBy: row.startedByName,
    createdAt: isoTime(row.createdAt),
    endedAt: isoTime(row.endedAt),
  };
}
