import type { SecretFinding } from "@/lib/contracts/intake";
import type { Attempt } from "@/lib/core/state";
import type { Transaction } from "@/lib/platform/database/transactions";

/** What the gate found in the run's attempts, by fingerprint. The latest finding of each stands. */
export async function readSecretFindings(tx: Transaction, runId: string): Promise<Map<string, SecretFinding>> {
  const attempts = await tx.attempt.findMany({
    where: { runId },
    select: { failure: true },
    orderBy: { startedAt: "asc" },
  });
  const findings = attempts.flatMap(({ failure }) => (failure as Attempt["failure"])?.secrets ?? []);
  return new Map(findings.map((finding) => [finding.fingerprint, finding]));
}
