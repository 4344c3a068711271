import { openObstacle } from "../checkpoints/obstacle";
import { describeChecks, obstructionIn, provesAnything } from "../checks/shortfall";
import type { Phase, PhaseResults } from "../phase";
import { endPhase, startPhase } from "../phases/lifecycle";
import { recordEvidence, type Step } from "../step";
import { onCriteriaTried } from "./red-first";

/** The project's own checks, on the base, beside triage: what they inherit is known before anything is built. */
export function startBaseline(step: Step): void {
  startPhase(step, "baseline", { projectChecks: true, criteria: [] });
}

export function onBaselineRun(step: Step, phase: Phase<"baseline">, { checks }: PhaseResults["baseline"]): void {
  recordEvidence(step, phase, checks);
  const obstruction = obstructionIn(checks);
  if (obstruction) {
    endPhase(step, phase, "failed", obstruction.summary);
    startPhase(step, "baseline", phase.spec);
    const advice = "Mend it, or change the project's checks or its environment, and try again.";
    return openObstacle(step, "environment", obstruction.summary, [...obstruction.findings, advice].join("\n\n"));
  }
  if (!phase.spec.projectChecks) return onCriteriaTried(step, phase, checks);

  const inherits = checks.some(({ standing }) => standing === "inherited");
  step.run.agenda.baseline = !provesAnything(checks) ? "nothing" : inherits ? "some" : "all";
  endPhase(
    step,
    phase,
    "passed",
    checks.length > 0 ? describeChecks(checks) : "The project has no checks of its own yet",
  );
}
