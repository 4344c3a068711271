import type { Vendor } from "@/lib/contracts/words";
import { taskOf } from "../lookup";
import type { Outcome, Phase } from "../phase";
import type { Task } from "../state";
import type { Step } from "../step";

/** A session that leaves no conversation of its own called no tool, and so wrote nothing. */
export function noteAuthor(step: Step, { agent, attemptId }: Phase, outcome: Outcome): void {
  const attempt = step.attempts.find(({ id }) => id === attemptId);
  if (!attempt || agent?.duty !== "writes") return;
  if (outcome.type === "interrupted" && outcome.snapshot?.conversation?.vendor !== agent.vendor) return;
  makeLatestAuthor(taskOf(step, attempt), agent.vendor);
}

export function makeLatestAuthor(task: Task, author: Vendor): void {
  task.authors = [...task.authors.filter((vendor) => vendor !== author), author];
}
