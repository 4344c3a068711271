import { openOnce } from "../checkpoints/open";
import { answersChat } from "../lookup";
import { stopPhase } from "../phases/lifecycle";
import { tryProvidersAgain } from "../recovery/breaker";
import type { Step } from "../step";

const AFTER_TASK = "Finish the current task, then pause";
const NOW = "Pause now";
const KEEP_GOING = "Keep going";

export function pauseRun(step: Step, when: "now" | "after_task"): void {
  if (step.run.pause === "now") return;
  step.run.pause = when;
  if (when === "now") for (const phase of step.phases.filter((live) => !answersChat(live))) stopPhase(step, phase);
}

/** Also cuts short a wait for a provider. */
export function resumeRun(step: Step): void {
  const { run } = step;
  if (run.providerWait) tryProvidersAgain(step);
  // Time spent paused is not time that the provider was seen to fail.
  if (run.pause) run.agenda.providerFailingSince = null;
  run.pause = null;
  run.providerWait = null;
}

export function askWhenToStop(step: Step): void {
  openOnce(step, {
    type: "decision",
    subject: { kind: "stop" },
    question: "Should the current task be finished before the run stops?",
    context: "Either way the work so far is kept, and you can resume or cancel afterwards.",
    options: [AFTER_TASK, NOW, KEEP_GOING],
    recommendation: AFTER_TASK,
  });
}

export function onStopAnswered(step: Step, option: string | null): void {
  if (option !== KEEP_GOING) pauseRun(step, option === NOW ? "now" : "after_task");
}
