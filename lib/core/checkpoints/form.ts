import type { CheckpointView } from "@/lib/contracts/runs";
import type { Subject } from "../state";

const FORMS: Record<Subject["kind"], CheckpointView["form"]> = {
  criteria: "approval",
  plan: "approval",
  milestone: "approval",
  new_scope: "approval",
  wrong_check: "approval",
  confirmation: "approval",
  lead: "choice",
  stop: "choice",
  obstacle: "choice",
  run_budget: "run_budget",
  organisation_budget: "organisation_budget",
  provider: "provider",
};

export function formOf(subject: Subject): CheckpointView["form"] {
  return FORMS[subject.kind];
}
