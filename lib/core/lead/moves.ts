import type { LeadAnswer } from "@/lib/contracts/answers/lead";
import type { Trigger } from "@/lib/contracts/words";
import { currentMilestone, idsOf, isBuilding, isFinished, isHeld, taskOf } from "../lookup";
import type { RunState } from "../state";
import { nextReadyTask } from "../tasks/readiness";
import { describeRun } from "./describe-run";
import { suggestAfterSetback, suggestAttempt, suggestGateStep } from "./suggestions";

/** Something that is due, and what the rules would do about it. The suggestion is always legal. */
export interface Move {
  trigger: Trigger;
  taskId: string | null;
  suggestion: LeadAnswer;
  messageIds: string[];
  /** False where the rules leave one sensible move. */
  needsJudgement: boolean;
}

function move(trigger: Trigger, taskId: string | null, suggestion: LeadAnswer, needsJudgement = false): Move {
  return { trigger, taskId, suggestion, needsJudgement, messageIds: [] };
}

function onlySpeak(state: RunState, reasoning: string): LeadAnswer {
  return {
    action: "checkpoint",
    checkpoint_type: "informational",
    reply: describeRun(state),
    reasoning,
    confidence: "high",
  };
}

/** Most urgent first. */
export function dueMoves(state: RunState): Move[] {
  const { messages, run } = state;
  // One at a time, oldest first: a decision is one action, and may count as its author's answer.
  const chat =
    messages.length > 0
      ? [
          {
            ...move("message", null, onlySpeak(state, "The message changes nothing."), true),
            messageIds: idsOf(messages.slice(0, 1)),
          },
        ]
      : [];
  if (isHeld(state)) return chat;

  const setbacks = setbackMoves(state);
  const answer = run.agenda.answerForLead
    ? [
        move(
          "answer",
          setbacks[0]?.taskId ?? null,
          setbacks[0]?.suggestion ?? onlySpeak(state, "The answer changes nothing."),
          true,
        ),
      ]
    : [];
  // What people have just said may change what comes next, so work that is under way goes on and nothing new begins.
  const listening = chat.length > 0 || answer.length > 0;
  return [...chat, ...answer, ...setbacks, ...gateMoves(state), ...(listening ? [] : onwardMoves(state))];
}

function setbackMoves(state: RunState): Move[] {
  if (!isBuilding(state)) return [];
  return state.tasks.flatMap((task) => {
    const { setback } = task;
    if (!setback) return [];
    const trigger = setback.kind === "failed" ? setback.trigger : "after_execute";
    return [move(trigger, task.id, suggestAfterSetback(state, task, setback), setback.kind !== "blocked")];
  });
}

function gateMoves(state: RunState): Move[] {
  return state.attempts.flatMap((attempt) => {
    const { id } = taskOf(state, attempt);
    if (attempt.step === "executed") return [move("after_execute", id, suggestGateStep(id, "review"))];
    return attempt.step === "reviewed" ? [move("after_review", id, suggestGateStep(id, "checks"))] : [];
  });
}

function onwardMoves(state: RunState): Move[] {
  if (!isBuilding(state)) return [];
  const { trigger } = state.run.agenda;
  const task = nextReadyTask(state);
  if (task) return [move(trigger, task.id, suggestAttempt(state, task, `${task.id} is next, and nothing blocks it.`))];

  const milestone = currentMilestone(state);
  if (milestone && !state.tasks.every((other) => other.milestoneId !== milestone.id || isFinished(other))) return [];
  const [completion_scope, summary] = milestone
    ? (["milestone", `Every task of "${milestone.title}" is finished.`] as const)
    : (["project", "Every milestone is finished."] as const);
  return [
    move(trigger, null, { action: "complete", completion_scope, summary, reasoning: summary, confidence: "high" }),
  ];
}
