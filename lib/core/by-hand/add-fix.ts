import { AppError } from "@/lib/contracts/errors";
import { resetCounts } from "../checkpoints/obstacle";
import { closeCheckpoint, mustBeOpen, withdrawCheckpoints } from "../checkpoints/open";
import type { Command } from "../input";
import { currentMilestone, idsOf, isKind } from "../lookup";
import { cancelPhases } from "../phases/lifecycle";
import { OVERTAKEN } from "../planning/request-plan";
import { publishPlan } from "../planning/versions";
import type { Checkpoint, Milestone, Task } from "../state";
import { nextId, setStage, type Step } from "../step";
import { newTask } from "../tasks/new-task";
import { excerpt } from "../text";
import { MEND_THE_FINDINGS } from "../verification/rounds";
import { takeOver } from "./take-over";

const DESCRIBED_LENGTH = 4000;

type AddFixCommand = Extract<Command, { type: "task.add_fix" }>;

/** A run can be stuck with no task left to take over. The person then gets one that is made for their fix. */
export function addFix(step: Step, { by, checkpointId }: AddFixCommand): void {
  const checkpoint = mustBeOpen(step, checkpointId);
  const { type, subject } = checkpoint;
  if (type !== "stuck" || subject.kind !== "obstacle" || subject.taskKey)
    throw new AppError("conflict", "Only a stuck run gets a task for a fix. Take over one of its tasks instead.");
  const milestone = currentMilestone(step) ?? step.run.milestones.at(-1);
  if (!milestone || step.phases.some(({ kind }) => kind === "baseline"))
    throw new AppError("conflict", "This run has no settled plan to add a fix to.");

  const task = taskFor(step, checkpoint, milestone);
  step.tasks.push(task);
  milestone.done = false;
  publishPlan(step, `${by.name} makes a fix by hand.`);

  const why = `Took over ${task.id}`;
  closeCheckpoint(step, checkpoint, { summary: why, text: null, by: by.name });
  resetCounts(step, subject, type);
  dropMootWishes(step, subject.milestoneId);
  cancelPhases(step, ({ kind }) => OVERTAKEN.includes(kind), why);
  withdrawCheckpoints(step, ({ kind }) => kind === "confirmation", why);
  setStage(step, "build");
  takeOver(step, by, task.id);
}

/** It serves the criteria that fail, so the gate holds the fix to them. */
function taskFor(step: Step, { question, context }: Checkpoint, milestone: Milestone): Task {
  let number = 1;
  while (step.tasks.some(({ id }) => id === `H${number}`)) number += 1;
  return newTask(nextId(step), {
    id: `H${number}`,
    milestoneId: milestone.id,
    title: "Mend what the run was stuck on",
    description: excerpt([question, context].filter(Boolean).join("\n\n"), DESCRIBED_LENGTH),
    complexity: "simple",
    dependsOn: [],
    expectedFiles: [],
    existingFiles: [],
    changesTests: [],
    criteria: idsOf(step.criteria.filter(({ verdict }) => verdict === "fail")),
  });
}

/** The fix stands in for the plan that was to mend this. What people asked for meanwhile still needs one. */
function dropMootWishes({ run: { agenda }, phases }: Step, lacking: string | undefined): void {
  const wanted = agenda.planning ?? phases.find((phase) => isKind(phase, "plan"))?.spec;
  if (!wanted) return;
  const directions = wanted.directions.filter(
    (text) => text !== MEND_THE_FINDINGS && !(lacking && text.startsWith(`Add to ${lacking}: `)),
  );
  const isMoot = wanted.directions.length > 0 && directions.length === 0;
  agenda.planning = isMoot ? null : { ...wanted, directions };
}
