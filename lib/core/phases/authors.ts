import { taskOf } from "../lookup";
import type { Outcome, Phase } from "../phase";
import type { Step } from "../step";

/** A session that leaves no conversation of its own called no tool, and so wrote nothing. */
export function noteAuthor(step: Step, { agent, attemptId }: Phase, outcome: Outcome): void {
  const attempt = step.attempts.find(({ id }) => id === attemptId);
  if (!attempt || agent?.duty !== "writes") return;
  if (outcome.type === "interrupted" && outcome.snapshot?.conversation?.vendor !== agent.vendor) return;

  const task = taskOf(step, attempt);
  task.authors = [...task.authors.filter((vendor) => vendor !== agent.vendor), agent.vendor];
}
