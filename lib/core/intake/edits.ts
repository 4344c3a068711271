import type { CriteriaAnswer } from "@/lib/contracts/answers/criteria";
import { AppError } from "@/lib/contracts/errors";
import type { PlanChange } from "@/lib/contracts/intake";
import { editableAt } from "../checkpoints/form";
import { closeCheckpoint, mustBeOpen } from "../checkpoints/open";
import { dismissLead } from "../lead/dismiss";
import { replacePlan, resumeBuilding } from "../planning/adopt-plan";
import { askAboutPlan } from "../planning/approval";
import { planErrors } from "../planning/validate-plan";
import { publishPlan } from "../planning/versions";
import type { Subject } from "../subject";
import type { Person } from "../state";
import { recordCommand, setStage, type Step } from "../step";
import { replaceCriteria } from "./criteria";
import { RETURNS } from "./red-first";
import { criteriaErrors } from "./validate-criteria";

/** An edit makes a new version, so the checkpoint closes, and its approvals with it. */
function beginEdit(step: Step, by: Person, checkpointId: string, what: "criteria" | "plan"): Subject {
  const checkpoint = mustBeOpen(step, checkpointId);
  if (!editableAt(checkpoint.subject).includes(what)) {
    throw new AppError("conflict", `The ${what} cannot be edited at this checkpoint. Ask the lead for the change.`);
  }
  closeCheckpoint(step, checkpoint, { summary: `Edited the ${what}`, text: null, by: by.name });
  recordCommand(step, by, `Edit the ${what}`);
  dismissLead(step, `People edited the ${what} meanwhile, so the lead is asked afresh`);
  return checkpoint.subject;
}

function refuseIfAny(errors: string[]): void {
  if (errors.length > 0) throw new AppError("invalid", errors.join(" "));
}

export function editCriteria(step: Step, by: Person, checkpointId: string, criteria: CriteriaAnswer): void {
  beginEdit(step, by, checkpointId, "criteria");
  refuseIfAny(criteriaErrors(criteria));
  // A flaw in what a person wrote goes back to people, and not to a model that would write over it.
  Object.assign(step.run.counts, RETURNS);
  setStage(step, "criteria");
  replaceCriteria(step, criteria);
}

export function editPlan(step: Step, by: Person, checkpointId: string, { milestones }: PlanChange): void {
  const subject = beginEdit(step, by, checkpointId, "plan");
  const criteriaChanges = subject.kind === "plan" ? subject.criteriaChanges : null;
  refuseIfAny(planErrors(step, { milestones, criteria_changes: criteriaChanges ?? undefined }));

  const reason = `${by.name} edited the plan.`;
  replacePlan(step, { answer: { milestones }, existingFiles: step.tasks.flatMap((task) => task.existingFiles) });
  publishPlan(step, reason);
  if (!askAboutPlan(step, reason, criteriaChanges)) resumeBuilding(step);
}
