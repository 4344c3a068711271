import type { PhaseView } from "@/lib/contracts/run-records";
import type { RunView } from "@/lib/contracts/runs";
import { shortCommit } from "@/lib/core/text";
import { PHASE_WORDS } from "../_run/words";

/** The engine's reason when it gave one; otherwise what is happening now. */
export function statusSentence(run: RunView, phases: PhaseView[]): string {
  if (run.reason) return run.reason;
  if (run.status === "verified") {
    const how = run.criteria.some(({ confirmedBy }) => confirmedBy) ? "proven, or confirmed by a person," : "proven";
    return `Every criterion is ${how} at ${shortCommit(run.headCommit)}.`;
  }
  if (run.status === "unverified") return "Accepted without full proof.";
  if (run.status === "cancelled") return "What had merged stays on the run's branch.";
  return [milestoneSentence(run), workSentence(phases)].filter(Boolean).join(" ") || "Starting.";
}

function milestoneSentence({ stage, milestones }: RunView): string {
  const current = milestones.findIndex((milestone) => !milestone.done);
  return stage === "build" && current >= 0 ? `Building milestone ${current + 1} of ${milestones.length}.` : "";
}

function workSentence(phases: PhaseView[]): string {
  const [first, ...others] = phases.filter((phase) => phase.status === "running");
  if (!first) return phases.some((phase) => phase.status === "queued") ? "The next step is queued." : "";
  if (others.length > 0) return `There are ${others.length + 1} live sessions.`;
  if (first.kind === "execute") return `An agent is working on ${first.taskId}.`;
  const { doing } = PHASE_WORDS[first.kind];
  return first.taskId ? `${doing} (${first.taskId}).` : `${doing}.`;
}
