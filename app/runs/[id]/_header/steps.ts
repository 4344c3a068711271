import type { Progress } from "@/app/_ui/marks";
import type { DeliveryView, PhaseView, RunView } from "@/lib/contracts/runs";
import type { PhaseKind } from "@/lib/contracts/words";
import { UNFINISHED } from "../_run/progress";

export interface Step {
  name: string;
  state: Progress;
}

const STAGES = [
  { stage: "criteria", name: "Criteria", begunBy: "criteria" },
  { stage: "plan", name: "Plan", begunBy: "plan" },
  { stage: "build", name: "Build", begunBy: "execute" },
  { stage: "verify", name: "Verify", begunBy: "verify" },
] satisfies { stage: RunView["stage"]; name: string; begunBy: PhaseKind }[];

const DELIVERY: Record<DeliveryView["status"], Progress> = { merging: "live", merged: "done", refused: "failed" };

/** The steps after the brief. */
export function stepsOf(run: RunView, phases: PhaseView[]): Step[] {
  const current = currentStage(run, phases);
  const stages = STAGES.map(({ name }, index): Step => {
    if (index === current) return { name, state: UNFINISHED[run.status] };
    return { name, state: index < current ? "done" : "pending" };
  });
  return [...stages, { name: "Merge", state: run.delivery ? DELIVERY[run.delivery.status] : "pending" }];
}

function currentStage(run: RunView, phases: PhaseView[]): number {
  if (run.stage !== "done") return STAGES.findIndex(({ stage }) => stage === run.stage);
  if (run.status === "verified") return STAGES.length;
  // A run that was ended early got only as far as its phases did.
  const reached = STAGES.findLastIndex(({ begunBy }) => phases.some((phase) => phase.kind === begunBy));
  return Math.max(0, reached);
}
