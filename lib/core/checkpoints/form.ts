import type { CheckpointView } from "@/lib/contracts/runs";
import type { Subject } from "../subject";

const FORMS: Record<Subject["kind"], CheckpointView["form"]> = {
  interview: "interview",
  weak_criteria: "choice",
  test_change: "approval",
  apply: "approval",
  delivery: "approval",
  criteria: "approval",
  plan: "approval",
  milestone: "approval",
  new_scope: "approval",
  wrong_check: "approval",
  confirmation: "approval",
  taken_over: "taken_over",
  lead: "choice",
  stop: "choice",
  obstacle: "choice",
  parts: "approval",
  stopped_part: "choice",
  run_budget: "run_budget",
  organisation_budget: "organisation_budget",
  network: "network",
  provider: "provider",
};

export function formOf(subject: Subject): CheckpointView["form"] {
  return FORMS[subject.kind];
}

/** Once building has begun the criteria are locked, and change only through a plan that shows the change. */
export function editableAt(subject: Subject): CheckpointView["editable"] {
  if (subject.kind === "parts") return ["parts"];
  if (subject.kind === "plan") return subject.locked ? ["plan"] : ["criteria", "plan"];
  return subject.kind === "criteria" || subject.kind === "weak_criteria" ? ["criteria"] : [];
}
