import { AppError } from "@/lib/contracts/errors";
import { resumeRun } from "../control/pause";
import { startReview } from "../gate/review";
import type { Command } from "../input";
import { recordCommand, type Step } from "../step";
import { DEFAULT_MAX_TURNS, openAttempt, setAside } from "../tasks/attempts";
import { putInHands, taskToTake } from "./take-over";

type HandInCommand = Extract<Command, { type: "task.hand_in" }>;

/** A person's branch becomes an attempt like any other, which begins at the gate. */
export function handIn(step: Step, { taskId, by, branch, authors, base, candidate, summary }: HandInCommand): void {
  const task = taskToTake(step, taskId);
  const rejected = task.failures.find(
    ({ source, tree }) => tree === candidate.tree && (source === "review" || source === "security"),
  );
  if (rejected)
    throw new AppError(
      "conflict",
      `The reviewer rejected these very files in attempt ${rejected.attempt}. Push a change first.`,
    );

  recordCommand(step, by, `Hand in ${branch} for ${task.id}`);
  putInHands(step, task, by, `Handed in ${branch}`);
  setAside(step, task, `${by.name} handed in ${branch}`);
  resumeRun(step);

  const attempt = openAttempt(step, task, {
    tier: step.settings.lowestTier,
    maxTurns: DEFAULT_MAX_TURNS,
    advice: null,
    parallel: true,
    workflow: "solo",
  });
  Object.assign(attempt, { baseCommit: base, candidate, summary, handIn: { by, branch, authors } });
  startReview(step, attempt);
}
