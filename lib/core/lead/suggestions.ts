import type { LeadAction, LeadAnswer } from "@/lib/contracts/answers/lead";
import { whyLadderEnded } from "../recovery/ladder";
import type { Failure, RunState, Setback, Task } from "../state";
import { DEFAULT_MAX_TURNS } from "../tasks/attempts";
import { whyNotSkip } from "../tasks/skip";
import { tierFor } from "../tasks/tiers";
import { listed, oneLine, shortCommit } from "../text";

const CHANGE_OF_APPROACH: Record<Failure["source"], string> = {
  executor: "Write the smallest working piece first, and only then explore or polish.",
  review: "Take the reviewer's findings one by one, and change the code for each before anything else.",
  security: "Trace each untrusted input to where it is used, and close every finding at its source.",
  checks:
    "Run the failing command first, and read the code and types that its error points to before you edit. If the approach itself is at fault, replace it.",
};

export function suggestAttempt(
  { settings }: RunState,
  task: Task,
  reasoning: string,
  retry_context?: string,
): LeadAction<"execute_task"> {
  return {
    action: "execute_task",
    task_id: task.id,
    phase: "execute",
    tier: tierFor(task, settings.lowestTier),
    max_turns: DEFAULT_MAX_TURNS,
    ...(retry_context && { retry_context }),
    reasoning,
    confidence: "high",
  };
}

export function suggestGateStep(task_id: string, phase: "review" | "checks"): LeadAnswer {
  const reasoning = phase === "review" ? "Every candidate is reviewed." : "The review passed, so the checks come next.";
  return { action: "execute_task", task_id, phase, reasoning, confidence: "high" };
}

export function suggestAfterSetback(state: RunState, task: Task, setback: Setback): LeadAnswer {
  if (setback.kind === "already_met" && whyNotSkip(state, task) === null) {
    const skip_reason = `${listed(task.criteria)} passed at ${shortCommit(state.run.headCommit)} with no change for this task.`;
    return {
      action: "skip_task",
      task_id: task.id,
      skip_reason,
      reasoning: "Earlier work has already met its criteria.",
      confidence: "high",
    };
  }
  if (setback.kind === "blocked") return suggestAttempt(state, task, "People have answered, so the task goes on.");
  if (setback.kind === "question") {
    const answer = `You asked: "${setback.text}" Follow people's answers where they settle it. Otherwise choose what best fits the brief and the criteria, and name that assumption in your summary.`;
    return suggestAttempt(state, task, "The executor can settle its question from the brief.", answer);
  }
  return climbLadder(state, task);
}

function climbLadder(state: RunState, task: Task): LeadAnswer {
  const ended = whyLadderEnded(task);
  if (ended) {
    return {
      action: "replan",
      replan_reason: ended,
      replan_direction: `Find the root cause in the findings. Then reach what ${task.id} was for by another approach, or in smaller tasks.`,
      failed_approaches: [...new Set(task.failures.map((failure) => describeApproach(task, failure)))],
      reasoning: "Another attempt at the same task would fail the same way.",
      confidence: "medium",
    };
  }
  const advice = CHANGE_OF_APPROACH[task.failures.at(-1)?.source ?? "executor"];
  const reasoning =
    task.failures.length === 1
      ? "A first failure: the same model, with the error."
      : "A second failure: the strong model, with every error so far.";
  return suggestAttempt(state, task, reasoning, advice);
}

function describeApproach({ title }: Task, { files, summary, findings }: Failure): string {
  const how = files.length > 0 ? ` by changing ${listed(files.slice(0, 5))}` : "";
  return oneLine(`"${title}"${how}. ${summary}: ${findings[0] ?? ""}`, 400);
}
