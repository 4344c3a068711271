import { statusOf } from "../control/status";
import { hasEnded, isFinished, openAttemptOf } from "../lookup";
import type { AttemptStep, RunState, Task } from "../state";
import { counted } from "../text";

const DOING: Record<AttemptStep, string> = {
  execute: "is being built",
  executed: "is about to be reviewed",
  review: "is being reviewed",
  reviewed: "is about to be checked",
  cleared: "waits for its turn to merge",
  checks: "is being checked",
  test_approval: "waits for people to agree to a changed test",
  security: "is in its security review",
  merge: "is being merged",
  unchanged: "changed nothing, and waits for its criteria to be tried",
  recheck: "changed nothing, so its criteria are being tried",
};

const STAGES = {
  triage: "The brief is being sized up.",
  interview: "The requirements are being gathered.",
  criteria: "The criteria are being written and tried.",
  plan: "The plan is being made.",
  verify: "Everything is being checked on the final commit.",
};

export function describeTask(state: RunState, task: Task): string {
  const attempt = openAttemptOf(state, task);
  if (task.takenOverBy && !attempt) return `${task.takenOverBy.name} is working on ${task.id} by hand.`;
  return attempt ? `${task.id} ${DOING[attempt.step]} (attempt ${attempt.number}).` : `${task.id} is between attempts.`;
}

/** Where the run stands, in a few sentences that need no model. */
export function describeRun(state: RunState): string {
  const { run, tasks, criteria } = state;
  const { status, reason } = statusOf(state);
  const proven = criteria.filter(({ verdict }) => verdict === "pass").length;
  return [
    hasEnded(state) && `The run is ${status}.`,
    status === "waiting" ? `The run waits for an answer: ${reason}` : reason,
    status === "running" && run.stage !== "build" && run.stage !== "done" && STAGES[run.stage],
    tasks.length > 0 && `Finished: ${tasks.filter(isFinished).length} of ${counted(tasks.length, "task")}.`,
    criteria.length > 0 && `Proven: ${proven} of ${counted(criteria.length, "criterion", "criteria")}.`,
    ...tasks.filter((task) => task.status === "active").map((task) => describeTask(state, task)),
  ]
    .filter(Boolean)
    .join(" ");
}
