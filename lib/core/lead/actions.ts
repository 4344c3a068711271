import type { LeadAction, LeadAnswer } from "@/lib/contracts/answers/lead";
import { answerCheckpoint } from "../checkpoints/answer";
import { openCheckpoint } from "../checkpoints/open";
import { rememberAnswer } from "../checkpoints/remember";
import { askWhenToStop } from "../control/pause";
import { startReview } from "../gate/review";
import { currentMilestone, openAttemptOf } from "../lookup";
import { startTryout } from "../milestones/tryout";
import type { Task } from "../state";
import type { Step } from "../step";
import { DEFAULT_MAX_TURNS, openAttempt } from "../tasks/attempts";
import { narrowTask } from "../tasks/narrow";
import { skipTask } from "../tasks/skip";
import { tierFor } from "../tasks/tiers";
import { startVerify } from "../verification/verify";
import { takeLeadsChoice, workflowOf } from "../workflows/choose-workflow";
import { beginWork, guideTask } from "../workflows/workflows";
import { isFromPeople, isGuidance, type Occasion } from "./legality";
import { replan } from "./replan";

/** Does what a legal answer says, whether the lead or the rules gave it. */
export function act(step: Step, answer: LeadAnswer, occasion: Occasion): void {
  switch (answer.action) {
    case "execute_task":
      return executeTask(step, taskNamed(step, answer.task_id), answer, occasion);
    case "skip_task":
      return skipTask(step, taskNamed(step, answer.task_id), answer.skip_reason);
    case "replan":
      return replan(step, answer, occasion);
    case "checkpoint":
      return checkpoint(step, answer, occasion);
    case "complete": {
      // Completing the project skips nothing: a milestone that is still open is tried out and proposed first.
      const milestone = currentMilestone(step);
      return milestone ? startTryout(step, milestone) : startVerify(step);
    }
  }
}

function taskNamed({ tasks }: Step, id: string): Task {
  const task = tasks.find((planned) => planned.id === id);
  if (!task) throw new Error(`The task ${id} is not in the plan.`);
  return task;
}

function executeTask(step: Step, task: Task, answer: LeadAction<"execute_task">, occasion: Occasion): void {
  const words = answer.retry_context?.trim() || null;
  takeLeadsChoice(task, answer.workflow, isFromPeople(occasion));
  // A later plan may replace the task, and people's wish must outlive it.
  if (words && occasion.trigger === "message") rememberAnswer(step, `What should change in "${task.title}"?`, words);
  if (words && isGuidance(step, task, answer, occasion)) return guideTask(step, task, words);

  const open = openAttemptOf(step, task);
  if (open?.step === "executed") return startReview(step, open);
  if (open) return void (open.step = "cleared");

  // People's wishes and the answer to a question hold for the whole task; advice after a failure, for one attempt.
  const lasting = isFromPeople(occasion) || task.setback?.kind === "question";
  if (words && lasting) task.guidance.push(words);
  if (answer.narrow) narrowTask(step, task, answer.narrow);
  if (answer.start_clean) task.work = null;
  if (answer.expected_files) {
    task.expectedFiles = answer.expected_files;
    task.existingFiles = task.existingFiles.filter((path) => task.expectedFiles.includes(path));
  }

  const attempt = openAttempt(step, task, {
    tier: tierFor(task, step.settings.lowestTier, answer.tier),
    maxTurns: answer.max_turns ?? DEFAULT_MAX_TURNS,
    advice: lasting ? null : words,
    parallel: answer.parallel_eligible ?? true,
    workflow: workflowOf(step, task),
  });
  beginWork(step, task, attempt);
}

function checkpoint(step: Step, answer: LeadAction<"checkpoint">, { messageIds, taskId }: Occasion): void {
  const {
    checkpoint_type: type,
    question = "",
    options = [],
    recommendation = "",
    context = null,
    answers_checkpoint: relayed,
  } = answer;
  const message = step.messages.find(({ id }) => id === messageIds.at(-1));

  if (relayed && message?.author) {
    // The person's own words are the answer; the lead only says which checkpoint they meant.
    answerCheckpoint(step, message.author, relayed.id, {
      decision: relayed.decision,
      option: relayed.option,
      text: message.text,
    });
  } else if (answer.asks_to_stop) {
    askWhenToStop(step);
  } else if (type !== "informational") {
    openCheckpoint(step, {
      type,
      subject: { kind: "lead", taskId: taskId ?? undefined },
      question,
      options,
      recommendation,
      context,
    });
  }
}

export function describeAnswer(answer: LeadAnswer): string {
  switch (answer.action) {
    case "execute_task":
      return `${{ execute: "Execute", review: "Review", checks: "Check" }[answer.phase ?? "execute"]} ${answer.task_id}`;
    case "skip_task":
      return `Skip ${answer.task_id}`;
    case "replan":
      return "Replan";
    case "complete":
      return `Complete the ${answer.completion_scope}`;
    case "checkpoint":
      if (answer.answers_checkpoint) return "Pass the message on as an answer";
      return onlySpeaks(answer) ? "Reply" : "Ask people";
  }
}

export function onlySpeaks(answer: LeadAnswer): boolean {
  return (
    answer.action === "checkpoint" &&
    answer.checkpoint_type === "informational" &&
    !answer.asks_to_stop &&
    !answer.answers_checkpoint
  );
}
