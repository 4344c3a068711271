import type { Progress } from "@/app/_ui/marks";
import type { RunView } from "@/lib/contracts/runs";
import { type Stage, stageSchema } from "@/lib/contracts/words";
import { UNFINISHED } from "../_run/progress";
import { hasEnded } from "../_run/words";

export interface Step {
  stage: Stage;
  name: string;
  state: Progress | "skipped";
}

const NAMES: Record<Stage, string> = {
  triage: "Brief",
  interview: "Interview",
  criteria: "Criteria",
  plan: "Plan",
  build: "Build",
  verify: "Verify",
  done: "Report",
};

/** Its interviews and criteria are its parts'. */
const NAMES_ON_A_PARENT: Partial<typeof NAMES> = {
  triage: "Brief",
  plan: "Split",
  build: "Parts",
  verify: "Verify",
  done: "Report",
};

const SKIPPED_WHEN_TRIVIAL: Stage[] = ["interview", "criteria", "plan"];

export function stepsOf(run: RunView): Step[] {
  return stageSchema.options.flatMap((stage) => {
    const name = (run.manifest ? NAMES_ON_A_PARENT : NAMES)[stage];
    return name ? { stage, name, state: stateOf(run, stage) } : [];
  });
}

function stateOf(run: RunView, stage: Stage): Step["state"] {
  if (stage === "done") return hasEnded(run) ? "done" : "pending";
  if (run.triage?.complexity === "trivial" && SKIPPED_WHEN_TRIVIAL.includes(stage)) return "skipped";
  const ahead = stageSchema.options.indexOf(stage) - stageSchema.options.indexOf(currentStage(run));
  if (ahead === 0) return UNFINISHED[run.status];
  return ahead < 0 ? "done" : "pending";
}

function currentStage({ stage, status, tasks }: RunView): Stage {
  if (stage !== "done" || status === "verified") return stage;
  // A run that was accepted without full proof may have stopped short of verification.
  return tasks.some((task) => task.status === "pending") ? "build" : "verify";
}
