import type { PhaseView } from "@/lib/contracts/run-records";
import type { Phase } from "@/lib/core/phase";
import { toPhase } from "@/lib/engine/store/rows";
import { inOrder, isoTime } from "@/lib/engine/time";
import type { Transaction } from "@/lib/platform/database/transactions";

export async function readPhaseViews(tx: Transaction, runId: string): Promise<PhaseView[]> {
  const rows = await tx.phase.findMany({
    where: { runId },
    include: { sessions: { select: { repair: true, model: true }, orderBy: { startedAt: "desc" } } },
  });
  const usage = await readPhaseUsage(tx, runId);

  return inOrder(rows, (row) => row.queuedAt).map((row) => {
    const phase = toPhase(row);
    return {
      id: phase.id,
      kind: phase.kind,
      status: statusOf(phase, row.leaseToken !== null),
      taskId: phase.taskId,
      label: "label" in phase.spec ? phase.spec.label : null,
      attemptId: phase.attemptId,
      summary: phase.summary,
      score: phase.score,
      role: phase.agent?.role ?? null,
      vendor: phase.agent?.vendor ?? null,
      model: row.sessions[0]?.model ?? null,
      usage: usage.get(phase.id) ?? { tokens: 0, usd: 0 },
      repairs: row.sessions.flatMap(({ repair }) => repair ?? []).reverse(),
      decisionId: phase.decisionId,
      queuedAt: isoTime(row.queuedAt),
      startedAt: isoTime(row.startedAt),
      endedAt: isoTime(row.endedAt),
    };
  });
}

function statusOf({ state }: Phase, leased: boolean): PhaseView["status"] {
  if (state !== "live" && state !== "stopping") return state;
  return leased ? "running" : "queued";
}

async function readPhaseUsage(tx: Transaction, runId: string): Promise<Map<string, PhaseView["usage"]>> {
  const totals = await tx.modelRequest.groupBy({
    by: ["phaseId"],
    where: { runId },
    _sum: { inputTokens: true, cacheReadTokens: true, cacheWriteTokens: true, outputTokens: true, usd: true },
  });
  return new Map(
    totals.map(({ phaseId, _sum: { usd, ...tokens } }) => [
      phaseId,
      { tokens: Object.values(tokens).reduce<number>((sum, count) => sum + (count ?? 0), 0), usd: usd ?? 0 },
    ]),
  );
}
