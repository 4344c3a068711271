import type { EvidenceView } from "@/lib/contracts/run-records";

/** "C1", "test", "lint in api". */
export function checkName({ criterionId, kind, directory }: EvidenceView): string {
  return criterionId ?? (directory ? `${kind} in ${directory}` : kind);
}
