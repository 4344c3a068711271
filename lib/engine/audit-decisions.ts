import type { AuditAction } from "@/lib/contracts/audit";
import type { Transition } from "@/lib/core/decide";
import type { Transaction } from "@/lib/platform/database/transactions";
import { audit, limitsInWords } from "./audit";
import type { LoadedRun } from "./store/load-state";

/** Every decision of a person passes here, whether it came by a button, by the API or in a message to the lead. */
export async function auditDecisions(
  tx: Transaction,
  { row }: LoadedRun,
  { state: { run }, history, events }: Transition,
): Promise<void> {
  const happened = (type: string) => events.some((event) => event.type === type);
  const answered = happened("checkpoint.votes") || history.checkpoints.some(({ resolution }) => resolution?.by);
  const setBudget = happened("run.budget");

  for (const { who, whoId, summary, reason } of history.decisions) {
    if (!who || !whoId) continue;
    const record = (action: AuditAction, what: string) =>
      audit(tx, {
        orgId: row.orgId,
        actor: { id: whoId, name: who },
        action,
        summary: `${row.project.name}, “${run.title}”: ${what}`,
      });

    const said = reason ? `${summary} — ${reason}` : summary;
    if (answered) await record("checkpoint.answer", said);
    else if (!setBudget) await record("run.command", said);
    if (setBudget) await record("run.budget", `Set the budget to ${limitsInWords(run.budgetUsd, run.budgetTokens)}`);
  }
}
