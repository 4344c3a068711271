import { RECENT_PARTS } from "@/lib/contracts/parts";
import type { EvidenceView } from "@/lib/contracts/run-records";
import type { Manifest } from "@/lib/core/parts/family";
import { idInPart, partOfId } from "@/lib/core/parts/part-ids";
import type { Transaction } from "@/lib/platform/database/transactions";
import { readManifest } from "../parts/part-checks";
import { readEvidenceViews } from "./evidence-view";

/** Matches the run, and its children if it has any. */
export function withChildren(runId: string): { OR: [{ id: string }, { parentId: string }] } {
  return { OR: [{ id: runId }, { parentId: runId }] };
}

/** Oldest first. A parent's includes that of its parts, under its own ids for their criteria and tasks. */
export async function readFamilyEvidence(tx: Transaction, runId: string): Promise<EvidenceView[]> {
  const own = await readEvidenceViews(tx, { runId });
  const manifest = await readManifest(tx, runId);
  if (!manifest) return own;
  return [...own, ...(await evidenceOfParts(tx, manifest))].sort((a, b) => a.at.localeCompare(b.at));
}

async function evidenceOfParts(tx: Transaction, { parts }: Manifest): Promise<EvidenceView[]> {
  const begun = parts.flatMap(({ number, runId }) => (runId ? { number, runId } : []));
  const found: EvidenceView[] = [];
  for (const [index, { number, runId }] of begun.entries()) {
    const named = (id: string | null) => id && (partOfId(id) === null ? idInPart(number, id) : id);
    // Every part runs all earlier criteria again, so those results grow with the square of the parts.
    const isRecent = index >= begun.length - RECENT_PARTS;
    const isWanted = ({ criterionId, during }: EvidenceView) =>
      criterionId ? isRecent || partOfId(criterionId) === null : during !== "baseline" || index === 0;
    for (const item of (await readEvidenceViews(tx, { runId })).filter(isWanted))
      found.push({ ...item, criterionId: named(item.criterionId), taskId: named(item.taskId) });
  }
  return found;
}
