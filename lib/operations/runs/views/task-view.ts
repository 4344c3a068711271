import type { AttemptView, TaskView } from "@/lib/contracts/runs";
import type { Attempt, AttemptStep } from "@/lib/core/state";
import { lineUpOf } from "@/lib/core/workflows/crew/line-up";
import { toAttempt, toTask } from "@/lib/engine/store/rows";
import { inOrder, isoTime } from "@/lib/engine/time";
import type { Attempt as AttemptRow, Task as TaskRow } from "@/lib/platform/database/generated/client";

/** An attempt that waits between two steps is shown at the one to come. */
const SHOWN_STEP: Record<AttemptStep, AttemptView["step"]> = {
  execute: "execute",
  executed: "review",
  review: "review",
  reviewed: "checks",
  cleared: "checks",
  unchanged: "checks",
  recheck: "checks",
  checks: "checks",
  test_approval: "checks",
  security: "security",
  merge: "merge",
};

/** The tasks of the current plan, each with its attempts. */
export function taskViews(taskRows: TaskRow[], attemptRows: AttemptRow[]): TaskView[] {
  const attempts = inOrder(attemptRows, (row) => row.startedAt).map(toAttempt);
  return taskRows.map(toTask).flatMap((task) => {
    if (task.status === "dropped") return [];
    return {
      key: task.key,
      id: task.id,
      milestoneId: task.milestoneId,
      title: task.title,
      description: task.description,
      complexity: task.complexity,
      status: task.status,
      attempts: task.attempts,
      dependsOn: task.dependsOn,
      expectedFiles: task.expectedFiles,
      changesTests: task.changesTests,
      criteria: task.criteria,
      commit: task.commit,
      skipReason: task.skipReason,
      takenOverBy: task.takenOverBy,
      workflow: task.workflowChoice?.workflow ?? null,
      history: attempts.filter((attempt) => attempt.taskKey === task.key).map(attemptView),
    };
  });
}

function attemptView(attempt: Attempt): AttemptView {
  return {
    id: attempt.id,
    number: attempt.number,
    status: attempt.status,
    step: SHOWN_STEP[attempt.step],
    vendor: attempt.vendor,
    tier: attempt.tier,
    workflow: attempt.workflow,
    lineUp: attempt.crew?.absent ? lineUpOf(attempt.crew.absent) : null,
    peerReviews: attempt.peerReviews.cycles.at(-1)?.number ?? 0,
    failure: attempt.failure,
    handIn: attempt.handIn && { by: attempt.handIn.by.name, branch: attempt.handIn.branch },
    leftOut: attempt.candidate?.leftOut ?? [],
    startedAt: isoTime(attempt.startedAt),
    endedAt: isoTime(attempt.endedAt),
  };
}
