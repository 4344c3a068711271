import type { CriteriaChanges } from "@/lib/contracts/answers/planner";
import type { Vendor } from "@/lib/contracts/words";

/** What a checkpoint is about, which settles what its answer does. */
export type Subject =
  | { kind: "interview" }
  | { kind: "criteria" }
  /** Their author could not mend them: a check is broken, or none is red. */
  | { kind: "weak_criteria"; problem: string }
  | { kind: "test_change"; attemptId: string; paths: string[]; findings: string[] }
  | { kind: "delivery" }
  | { kind: "plan"; criteriaChanges: CriteriaChanges | null; reason: string; locked: boolean }
  | { kind: "milestone"; milestoneId: string }
  | { kind: "new_scope"; proposals: string[] }
  | { kind: "wrong_check"; taskKey: string; complaint: string }
  | { kind: "confirmation"; commit: string; criteria: string[] }
  | { kind: "lead" }
  | { kind: "stop" }
  | { kind: "run_budget"; spent: "usd" | "tokens" }
  | { kind: "organisation_budget" }
  | { kind: "provider"; vendor: Vendor }
  /** Approving tries again. With `milestoneId`, people may also go on without what was to be added to it. */
  | { kind: "obstacle"; taskKey?: string; milestoneId?: string };
