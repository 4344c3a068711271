import type { CriteriaAnswer } from "@/lib/contracts/answers/criteria";
import type { Phase } from "../phase";
import { endPhase } from "../phases/lifecycle";
import type { Step } from "../step";
import { counted } from "../text";
import { newCriterion } from "./new-criterion";
import { tryCriteriaOnBase } from "./red-first";

export function onCriteriaWritten(step: Step, phase: Phase<"criteria">, answer: CriteriaAnswer): void {
  endPhase(step, phase, "passed", `Wrote ${counted(answer.criteria.length, "criterion", "criteria")}`);
  replaceCriteria(step, answer);
}

export function replaceCriteria(step: Step, answer: CriteriaAnswer): void {
  step.criteria = answer.criteria.map(newCriterion);
  step.run.interface = answer.interface ?? null;
  step.history.criteriaFiles = { files: answer.files ?? [], replace: true };
  tryCriteriaOnBase(step);
}
