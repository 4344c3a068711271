import { shortfallOf } from "../checks/shortfall";
import { milestoneOf } from "../lookup";
import type { Phase, PhaseResults } from "../phase";
import { endPhase, startPhase } from "../phases/lifecycle";
import type { Milestone } from "../state";
import { recordEvidence, type Step } from "../step";
import { addToMilestone, startPropose } from "./propose";

export function startTryout(step: Step, { id }: Milestone): void {
  startPhase(
    step,
    "tryout",
    { milestoneId: id, commit: step.run.headCommit },
    { agent: { role: "tester", tier: "standard" } },
  );
}

/** What the tester finds can add work. Nothing that it says touches a verdict. */
export function onTriedOut(step: Step, phase: Phase<"tryout">, { checks, tester }: PhaseResults["tryout"]): void {
  const milestone = milestoneOf(step, phase);
  recordEvidence(step, phase, checks);
  const broken = shortfallOf(checks, phase.spec.commit, []);
  const findings = [...(broken?.findings ?? []), ...(tester?.findings ?? [])];

  const summary = broken
    ? "The app does not answer"
    : (tester?.summary ?? checks[0]?.note ?? "There is no web app to try");
  endPhase(step, phase, findings.length > 0 ? "failed" : "passed", summary);
  if (findings.length > 0) addToMilestone(step, milestone, findings, broken ? "Starting the app" : "The tester");
  else startPropose(step, milestone);
}
