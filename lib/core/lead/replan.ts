import type { LeadAction } from "@/lib/contracts/answers/lead";
import { openObstacle } from "../checkpoints/obstacle";
import { rememberAnswer } from "../checkpoints/remember";
import { isFinished, isInIntake } from "../lookup";
import { requestPlan } from "../planning/request-plan";
import { findingsOfLadder } from "../recovery/ladder";
import type { Step } from "../step";
import { setAside } from "../tasks/attempts";
import { bullets } from "../text";
import { say } from "./chat";
import { isFromPeople, type Occasion } from "./legality";

const MAX_REPLANS = 3;

export function replan(step: Step, answer: LeadAction<"replan">, occasion: Occasion): void {
  const { replan_reason: reason, replan_direction, failed_approaches: failedApproaches, affected_tasks } = answer;
  // People's wishes bound themselves, and reach every unfinished task unless the lead names fewer.
  const wished = isFromPeople(occasion);
  const affected = step.tasks.filter(
    (task) => !isFinished(task) && !task.takenOverBy && (affected_tasks?.includes(task.id) ?? wished),
  );
  const theirWords = step.messages
    .filter(({ id }) => occasion.messageIds.includes(id))
    .map(({ author, text }) => `${author?.name} wrote: ${text}`);

  if (wished && affected.length > 0)
    say(
      step,
      `This change affects:\n\n${bullets(affected.map(({ id, title }) => `${id}: ${title}`))}\n\nFinished work is kept.`,
      true,
    );
  for (const task of affected) setAside(step, task, "The task is being planned anew");
  step.history.learnings.push(...failedApproaches.map((text) => ({ kind: "gave_up" as const, text })));
  const failed = wished ? undefined : step.tasks.find(({ id }) => id === occasion.taskId);
  requestPlan(step, {
    reason,
    directions: [replan_direction, ...theirWords],
    failedApproaches,
    failedTask: failed?.id,
  });
  // The criteria are still being written, and their author must hear of it too.
  if (isInIntake(step))
    rememberAnswer(step, "Is there anything to add to the brief?", [replan_direction, ...theirWords].join("\n"));
  if (wished) return;

  step.run.counts.replans += 1;
  if (step.run.counts.replans <= MAX_REPLANS) return;
  const lastFindings = step.tasks.flatMap((task) => findingsOfLadder(task).slice(-1));
  openObstacle(
    step,
    "stuck",
    `${MAX_REPLANS} new plans have not helped. ${reason}`,
    lastFindings.join("\n\n") || replan_direction,
    { taskKey: failed?.key },
  );
}
