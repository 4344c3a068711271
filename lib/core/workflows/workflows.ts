import type { Workflow } from "@/lib/contracts/words";
import { attemptOf, openAttemptOf, taskOf } from "../lookup";
import type { Phase, PhaseResults } from "../phase";
import type { Handover } from "../phases/agent";
import type { Attempt, Task } from "../state";
import type { Step } from "../step";
import { onCrewCombined } from "./crew/combine";
import { onCrewHandover } from "./crew/handover";
import { beginCrew } from "./crew/launch";
import { combineLeftovers, leftoversOf, onLeftoversCombined } from "./crew/leftovers";
import { guideCrew } from "./crew/steer";
import { beginPipeline, guidePipeline, noteHandover } from "./pipeline/advance";
import { beginSolo, guideSolo } from "./solo/sessions";

/** A workflow only turns a task into a candidate. It ends by setting the attempt's `candidate` and its step to `executed`. */
interface WorkflowRules {
  begin(step: Step, task: Task, attempt: Attempt): void;
  /** The task has new guidance, which must reach the work that is under way. */
  guide(step: Step, attempt: Attempt): void;
  /** A vendor is out, and one of the attempt's phases has been given to another. */
  handedOver?(step: Step, attempt: Attempt, phase: Phase, handover: Handover): void;
}

const WORKFLOWS: Record<Workflow, WorkflowRules> = {
  solo: { begin: beginSolo, guide: guideSolo },
  crew: { begin: beginCrew, guide: guideCrew, handedOver: onCrewHandover },
  pipeline: { begin: beginPipeline, guide: guidePipeline, handedOver: noteHandover },
};

export function beginWork(step: Step, task: Task, attempt: Attempt): void {
  const leftovers = leftoversOf(task);
  if (leftovers) combineLeftovers(step, attempt, leftovers);
  else WORKFLOWS[attempt.workflow].begin(step, task, attempt);
}

export function onCombined(step: Step, phase: Phase<"combine">, result: PhaseResults["combine"]): void {
  const attempt = attemptOf(step, phase);
  if (attempt.crew) return onCrewCombined(step, phase, result);
  onLeftoversCombined(step, phase, result);
  beginWork(step, taskOf(step, attempt), attempt);
}

/** Guidance reaches a pending task when it begins, and work that is under way at once. No attempt is spent. */
export function guideTask(step: Step, task: Task, guidance: string): void {
  task.guidance.push(guidance);
  const attempt = openAttemptOf(step, task);
  if (attempt && !attempt.candidate && leftoversOf(task)) return;
  // Once there is a candidate, one executor goes on from it, whichever workflow made it.
  if (attempt) WORKFLOWS[attempt.candidate ? "solo" : attempt.workflow].guide(step, attempt);
}

export function onHandover(step: Step, attempt: Attempt, phase: Phase, handover: Handover): void {
  WORKFLOWS[attempt.workflow].handedOver?.(step, attempt, phase, handover);
}
