import type { ExecutorAnswer } from "@/lib/contracts/answers/executor";
import { openObstacle } from "../checkpoints/obstacle";
import { taskOf } from "../lookup";
import type { Attempt } from "../state";
import type { Step } from "../step";
import { endAttempt, workOf } from "../tasks/attempts";
import { oneLine } from "../text";
import { askAboutCheck } from "./wrong-check";

const MAX_BLOCKED_ANSWERS = 3;

/** Being blocked is no failure of the work: the attempt is handed back, and its files are kept. */
export function blockAttempt(step: Step, attempt: Attempt, { blocker = "question", summary }: ExecutorAnswer): void {
  const task = taskOf(step, attempt);
  task.attempts -= 1;
  task.blockedAnswers += 1;
  task.work = workOf(attempt);
  task.setback = { kind: "blocked" };
  attempt.failure = { summary: "Blocked", findings: [summary] };
  endAttempt(step, attempt, "blocked");

  const taskKey = task.key;
  if (task.blockedAnswers >= MAX_BLOCKED_ANSWERS) {
    openObstacle(step, "stuck", `The executor of ${task.id} is blocked for the third time.`, summary, { taskKey });
  } else if (blocker === "environment") {
    openObstacle(
      step,
      "environment",
      `${task.id} lacks something in its environment: ${oneLine(summary, 200)}`,
      summary,
      { taskKey },
    );
  } else if (blocker === "wrong_check") {
    askAboutCheck(step, task, `The executor of ${task.id} says that a check is wrong.`, summary);
  } else {
    task.setback = { kind: "question", text: summary };
  }
}
