import type { CriteriaChanges } from "@/lib/contracts/answers/planner";
import type { Denial } from "@/lib/contracts/network";
import type { Vendor } from "@/lib/contracts/words";
import type { PartSubject } from "./parts/family";
import type { ApplyQuestion } from "./workflows/pipeline/state";

/** What a checkpoint is about, which settles what its answer does. */
export type Subject =
  | { kind: "interview" }
  | { kind: "criteria" }
  /** Their author could not mend them: a check is broken, or none is red. */
  | { kind: "weak_criteria"; problem: string }
  | { kind: "test_change"; attemptId: string; paths: string[]; findings: string[] }
  | ApplyQuestion
  | { kind: "delivery" }
  | { kind: "plan"; criteriaChanges: CriteriaChanges | null; reason: string; locked: boolean }
  | { kind: "milestone"; milestoneId: string }
  | { kind: "new_scope"; proposals: string[] }
  | { kind: "wrong_check"; taskKey: string; complaint: string }
  | { kind: "confirmation"; commit: string; criteria: string[] }
  | { kind: "lead"; taskId?: string }
  /** It holds only its own task. */
  | { kind: "taken_over"; taskKey: string; by: { id: string; name: string } }
  | PartSubject
  | { kind: "stop" }
  | { kind: "run_budget"; spent: "usd" | "tokens" }
  | { kind: "organisation_budget" }
  | { kind: "network"; denials: Denial[]; taskId: string | null }
  | { kind: "provider"; vendor: Vendor }
  /** Approving tries again. With `milestoneId`, people may also go on without what was to be added to it. */
  | { kind: "obstacle"; taskKey?: string; attemptId?: string; milestoneId?: string };
