import type { AuditAction } from "@/lib/contracts/audit";
import type { Person } from "@/lib/core/state";
import { shorten, storableText } from "@/lib/core/text";
import type { Transaction } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";

const MAX_SUMMARY_LENGTH = 2000;

interface Audited {
  orgId: string;
  actor: Person;
  action: AuditAction;
  /** What was done, in the past tense and without the actor's name. Never a secret. */
  summary: string;
}

/** Call it in the transaction that makes the change, so that there is never one without the other. */
export async function audit(tx: Transaction, { orgId, actor, action, summary }: Audited): Promise<void> {
  await tx.auditEntry.createMany({
    data: {
      id: newId("audit"),
      orgId,
      actorId: actor.id,
      actorName: actor.name,
      action,
      summary: shorten(storableText(summary), MAX_SUMMARY_LENGTH),
    },
  });
}

/** A budget, as an entry names it. */
export function limitsInWords(usd: number | null, tokens: number | null): string {
  const limits = [usd !== null && `$${usd}`, tokens !== null && `${tokens.toLocaleString("en-US")} tokens`];
  return limits.filter(Boolean).join(" and ") || "no limit";
}
