import type { Trigger } from "@/lib/contracts/words";
import type { Shortfall } from "../checks/shortfall";
import { taskOf } from "../lookup";
import type { Attempt, Failure, Task } from "../state";
import type { Step } from "../step";
import { endAttempt, workOf } from "../tasks/attempts";

const ATTEMPTS_PER_LADDER = 3;

const TRIGGERS: Record<Failure["source"], Trigger> = {
  executor: "after_execute",
  review: "after_review",
  checks: "after_checks",
  security: "after_checks",
};

/** Spends the attempt. The task stays active, and the lead is asked what comes next. */
export function failAttempt(
  step: Step,
  attempt: Attempt,
  { secrets, ...cause }: Pick<Failure, "source"> & Shortfall,
  work = workOf(attempt),
): void {
  const task = taskOf(step, attempt);
  const { candidate } = attempt;

  task.failures.push({
    ...cause,
    attempt: attempt.number,
    tier: attempt.tier,
    securityConcern: attempt.securityConcerns.length > 0 || cause.source === "security",
    commit: candidate?.commit ?? null,
    tree: candidate?.tree ?? null,
    files: [...(candidate?.files ?? [])],
  });
  task.setback = { kind: "failed", trigger: TRIGGERS[cause.source] };
  task.work = work;
  attempt.failure = { summary: cause.summary, findings: cause.findings, ...(secrets && { secrets }) };
  endAttempt(step, attempt, "failed");
  step.events.push({ type: "attempt.failed", taskId: task.id, attempt: attempt.number, summary: cause.summary });
}

/** Why another attempt is no use and the task needs a new plan, or null while it may have one. */
export function whyLadderEnded({ id, failures }: Task): string | null {
  const last = failures.at(-1);
  if (last?.tree && failures.slice(0, -1).some(({ tree }) => tree === last.tree))
    return `${id} has failed twice with the very same change.`;
  return failures.length >= ATTEMPTS_PER_LADDER ? `${id} has failed ${ATTEMPTS_PER_LADDER} times.` : null;
}

/** Files that every failed attempt has changed, once there are two or more. */
export function churningFiles({ failures }: Task): string[] {
  const [first, ...later] = failures;
  if (!first || later.length === 0) return [];
  return first.files.filter((path) => later.every(({ files }) => files.includes(path)));
}

/** Every failure of the ladder, word for word. */
export function findingsOfLadder({ id, failures }: Task): string[] {
  return failures.map(({ attempt, summary, findings }) =>
    [`${id}, attempt ${attempt}: ${summary}.`, ...findings].join("\n"),
  );
}
