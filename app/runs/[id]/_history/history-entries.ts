import type { DecisionView, HistoryView, PhaseView } from "@/lib/contracts/run-records";

type HistoryEntry = { key: string; at: string } & (
  { phase: PhaseView; decision: DecisionView | undefined } | { phase: undefined; decision: DecisionView }
);

/** Oldest first. A decision goes with the phase that it started; one that started none stands alone. */
export function historyEntries({ phases, decisions }: HistoryView): HistoryEntry[] {
  const byId = new Map(decisions.map((decision) => [decision.id, decision]));
  const carriedOut = new Set(phases.map((phase) => phase.decisionId));
  const entries: HistoryEntry[] = [
    ...decisions
      .filter((decision) => !carriedOut.has(decision.id))
      .map((decision) => ({ key: decision.id, at: decision.at, phase: undefined, decision })),
    ...phases.map((phase) => ({
      key: phase.id,
      at: phase.queuedAt,
      phase,
      decision: byId.get(phase.decisionId ?? ""),
    })),
  ];
  return entries.sort((one, other) => one.at.localeCompare(other.at));
}
