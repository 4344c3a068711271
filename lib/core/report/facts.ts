import type { SecretFinding } from "@/lib/contracts/intake";
import type { ChangedFile, EvidenceView } from "@/lib/contracts/run-records";
import type { CheckReport, Phase } from "../phase";
import type { Attempt, RunState } from "../state";

/** Everything that a report is made from. Times are milliseconds since the epoch. */
export interface ReportFacts extends Pick<RunState, "run" | "criteria" | "tasks"> {
  brief: string;
  branch: string;
  project: { name: string; demo: boolean };
  startedBy: string;
  startedAt: number;
  now: number;
  /** Oldest first. */
  evidence: EvidenceView[];
  /** By the id of the evidence, for that which stands as inherited. */
  inheritedReports: Map<string, CheckReport | null>;
  mergedAttempts: Pick<Attempt, "id" | "taskKey">[];
  phases: (Pick<Phase, "kind" | "attemptId" | "agent" | "endedAt"> & { startedAt: number | null })[];
  /** From the base to the head. */
  changes: ChangedFile[];
  secretFindings: Map<string, SecretFinding>;
  usage: { usd: number; tokens: number; estimated: boolean };
}
