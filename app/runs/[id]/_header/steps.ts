import type { Progress } from "@/app/_ui/marks";
import type { DeliveryView, RunView } from "@/lib/contracts/runs";
import type { Stage } from "@/lib/contracts/words";
import { UNFINISHED } from "../_run/progress";
import { capitalised } from "../_run/words";

export interface Step {
  name: string;
  state: Progress;
}

const STAGES: Stage[] = ["criteria", "plan", "build", "verify"];

const DELIVERY: Record<DeliveryView["status"], Progress> = { merging: "live", merged: "done", refused: "failed" };

/** The steps after the brief. */
export function stepsOf(run: RunView): Step[] {
  const current = currentStage(run);
  const stages = STAGES.map(capitalised).map((name, index): Step => {
    if (index === current) return { name, state: UNFINISHED[run.status] };
    return { name, state: index < current ? "done" : "pending" };
  });
  return [...stages, { name: "Merge", state: run.delivery ? DELIVERY[run.delivery.status] : "pending" }];
}

function currentStage({ stage, status, tasks }: RunView): number {
  if (status === "verified") return STAGES.length;
  if (stage !== "done") return STAGES.indexOf(stage);
  // A run that was accepted without full proof may have stopped short of verification.
  return STAGES.indexOf(tasks.some((task) => task.status === "pending") ? "build" : "verify");
}
