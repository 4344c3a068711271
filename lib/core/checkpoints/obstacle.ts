import type { Subject } from "../subject";
import type { Step } from "../step";
import { openOnce } from "./open";

export const TRY_AGAIN = "Try again";
export const GO_ON_WITHOUT = "Go on without it";
export const ACCEPT_UNVERIFIED = "Accept as unverified";
export const CANCEL_RUN = "Cancel the run";

type Obstacle = Extract<Subject, { kind: "obstacle" }>;

/** There is no failed run: when the engine cannot go on, it says what happened and offers what can be done. */
export function openObstacle(
  step: Step,
  type: "stuck" | "environment",
  question: string,
  context: string,
  about: Omit<Obstacle, "kind"> = {},
): void {
  const hasWork = step.run.headCommit !== step.run.baseCommit;
  const options = [
    TRY_AGAIN,
    ...(about.milestoneId ? [GO_ON_WITHOUT] : []),
    ...(hasWork ? [ACCEPT_UNVERIFIED] : []),
    CANCEL_RUN,
  ];
  openOnce(step, {
    type,
    subject: { kind: "obstacle", ...about },
    question,
    context,
    options,
    recommendation: TRY_AGAIN,
  });
}

/** People have looked, so every bound starts afresh. */
export function resetCounts({ run, phases, tasks }: Step, { taskKey }: Obstacle, type: string): void {
  Object.assign(run.counts, { replans: 0, verifyRounds: 0, providerFailures: 0 });
  run.agenda.providerFailingSince = null;
  for (const milestone of run.milestones) milestone.additions = 0;
  for (const phase of phases) phase.faults = 0;

  const task = tasks.find(({ key }) => key === taskKey);
  // An `environment` checkpoint is one of the blocked answers that are being counted.
  if (task && type === "stuck") task.blockedAnswers = 0;
}
