import type { LeadAction, LeadAnswer } from "@/lib/contracts/answers/lead";
import { ACCEPT_UNVERIFIED, CANCEL_RUN } from "../checkpoints/obstacle";
import { readAnswer } from "../checkpoints/read-answer";
import { isVote, whyNoVote } from "../checkpoints/votes";
import { currentMilestone, idsOf, isBuilding, isFinished, openAttemptOf } from "../lookup";
import type { PhaseSpecs } from "../phase";
import { whyLadderEnded } from "../recovery/ladder";
import type { RunState, Task } from "../state";
import type { Subject } from "../subject";
import { whyNotNarrow } from "../tasks/narrow";
import { whyNotNow, whyNotReady } from "../tasks/readiness";
import { whyNotSkip } from "../tasks/skip";
import { listed } from "../text";
import { describeTask } from "./describe-run";

/** What the lead was asked. */
export type Occasion = Pick<PhaseSpecs["lead"], "trigger" | "taskId" | "messageIds">;

const NOT_BUILDING = "No task can move now: the run is not building, or a new plan is on its way.";

/** Money, and a person's word as proof, are never taken from a model's reading of a message. */
const NEEDS_THE_BUTTON: Subject["kind"][] = ["confirmation", "network", "run_budget", "taken_over"];

export function isFromPeople({ trigger }: Occasion): boolean {
  return trigger === "message" || trigger === "answer";
}

/** Why the engine refuses this answer, or null if it is legal. */
export function refusalOf(state: RunState, answer: LeadAnswer, occasion: Occasion): string | null {
  if (answer.action === "checkpoint") return checkpointRefusal(state, answer, occasion);
  if (answer.action === "complete") return completionRefusal(state, answer);
  if (answer.action === "replan") {
    const unknown = answer.affected_tasks?.filter((id) => !state.tasks.some((task) => task.id === id)) ?? [];
    return unknown.length > 0 ? `The plan has no task ${listed(unknown)}.` : null;
  }

  const task = state.tasks.find(({ id }) => id === answer.task_id);
  if (!task) return `The plan has no task ${answer.task_id}.`;
  if (isFinished(task))
    return `${task.id} is ${task.status}, and finished work is not reopened. New work needs a replan.`;
  const movesAtGate =
    answer.action === "execute_task" &&
    openAttemptOf(state, task)?.handIn &&
    !isGuidance(state, task, answer, occasion);
  if (task.takenOverBy && !movesAtGate)
    return `${task.takenOverBy.name} has taken ${task.id} over, so no agent works on it until people give it back.`;
  if (answer.action === "skip_task") return skipRefusal(state, task, answer, occasion);
  return isGuidance(state, task, answer, occasion) ? null : executionRefusal(state, task, answer);
}

/** On people's word, `execute_task` for a task that is under way or cannot begin yet only passes their wish on. */
export function isGuidance(
  state: RunState,
  task: Task,
  answer: LeadAction<"execute_task">,
  occasion: Occasion,
): boolean {
  if (!isFromPeople(occasion) || !answer.retry_context?.trim() || (answer.phase ?? "execute") !== "execute")
    return false;
  return openAttemptOf(state, task) !== undefined || executionRefusal(state, task, answer) !== null;
}

function executionRefusal(state: RunState, task: Task, answer: LeadAction<"execute_task">): string | null {
  const attempt = openAttemptOf(state, task);
  if (attempt) {
    const due = attempt.step === "executed" ? "review" : attempt.step === "reviewed" ? "checks" : null;
    if (!due) return `${describeTask(state, task)} It needs no move now.`;
    return (answer.phase ?? due) === due
      ? null
      : `The next phase of ${task.id} is ${due}. Review and checks can never be skipped or reordered.`;
  }

  if (!isBuilding(state)) return NOT_BUILDING;
  if ((answer.phase ?? "execute") !== "execute") return `${task.id} has no candidate, so its next phase is execute.`;
  const ended = whyLadderEnded(task);
  if (ended) return `${ended} It needs a replan.`;
  const notNarrow = answer.narrow && whyNotNarrow(state, task);
  if (notNarrow) return notNarrow;

  const work = { ...task, expectedFiles: answer.expected_files ?? task.expectedFiles };
  if (task.status === "pending") return whyNotReady(state, work, answer.parallel_eligible ?? true);
  // A retry keeps its place beside the others, unless it now reaches for other files.
  return answer.expected_files?.some((path) => !task.expectedFiles.includes(path))
    ? whyNotNow(state, work, true)
    : null;
}

function skipRefusal(
  state: RunState,
  task: Task,
  { skip_reason }: LeadAction<"skip_task">,
  occasion: Occasion,
): string | null {
  if (!isBuilding(state)) return NOT_BUILDING;
  if (!skip_reason.trim()) return "A skip needs its evidence in skip_reason.";
  if (openAttemptOf(state, task) && !isFromPeople(occasion))
    return `${describeTask(state, task)} Only people can call it off.`;
  return whyNotSkip(state, task);
}

function completionRefusal(state: RunState, { completion_scope }: LeadAction<"complete">): string | null {
  const milestone = currentMilestone(state);
  const inScope = state.tasks.filter(
    ({ milestoneId }) => completion_scope === "project" || milestoneId === milestone?.id,
  );
  const unfinished = inScope.filter((task) => !isFinished(task));
  if (unfinished.length > 0)
    return `The ${completion_scope} is not complete: ${listed(idsOf(unfinished).slice(0, 10))} must still merge or be skipped.`;
  return isBuilding(state) ? null : NOT_BUILDING;
}

function checkpointRefusal(state: RunState, answer: LeadAction<"checkpoint">, occasion: Occasion): string | null {
  if ((answer.asks_to_stop || answer.answers_checkpoint) && occasion.messageIds.length === 0) {
    return "Only a person's message can stop the run or answer a checkpoint.";
  }
  if (answer.answers_checkpoint) return relayRefusal(state, answer.answers_checkpoint, occasion);
  if (answer.asks_to_stop) return null;
  if (answer.checkpoint_type === "informational")
    return isFromPeople(occasion) ? null : "An informational checkpoint changes nothing, and a move is due.";

  const { question, options = [], recommendation } = answer;
  if (!question?.trim() || options.length < 2 || !recommendation?.trim())
    return "A checkpoint needs a question, at least two options and a recommendation.";
  if (state.checkpoints.some(({ subject }) => subject.kind === "lead"))
    return "People have yet to answer your last checkpoint.";
  if (state.run.autonomy !== "full" || answer.checkpoint_type === "confirmation") return null;
  return answer.checkpoint_type === "approval"
    ? "Under full autonomy new scope is declined without asking. Go on with the plan as it is."
    : `Under full autonomy your recommendation is taken without asking: "${recommendation}". Make the move that follows from it.`;
}

function relayRefusal(
  state: RunState,
  { id, decision, option }: NonNullable<LeadAction<"checkpoint">["answers_checkpoint"]>,
  occasion: Occasion,
): string | null {
  const checkpoint = state.checkpoints.find((open) => open.id === id);
  const message = state.messages.find((read) => read.id === occasion.messageIds.at(-1));
  if (!checkpoint || !message) return `No checkpoint ${id} is open.`;
  if (message.at < checkpoint.openedAt)
    return "The message was written before that checkpoint opened, so it cannot answer it.";

  const reply = readAnswer(checkpoint, { decision, option, text: message.text });
  if (typeof reply === "string") return reply;
  const noVote = message.author && isVote(checkpoint, reply) && whyNoVote(state, checkpoint, message.author);
  if (noVote) return noVote.message;
  const endsRun = reply.option === CANCEL_RUN || reply.option === ACCEPT_UNVERIFIED;
  return NEEDS_THE_BUTTON.includes(checkpoint.subject.kind) || endsRun
    ? "People must give this answer on the checkpoint itself. Tell them so."
    : null;
}
