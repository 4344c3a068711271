import type { Progress } from "@/app/_ui/marks";
import type { PhaseView } from "@/lib/contracts/run-records";
import type { RunView, TaskView } from "@/lib/contracts/runs";
import type { RunStatus } from "@/lib/contracts/words";

/** How something that has begun and not finished stands, which depends on the run. */
export const UNFINISHED: Record<RunStatus, Progress> = {
  running: "live",
  waiting: "waiting",
  paused: "paused",
  verified: "done",
  unverified: "stopped",
  cancelled: "stopped",
};

export const PROGRESS_NAMES: Record<Progress, string> = {
  done: "Done",
  live: "Under way",
  waiting: "Waiting",
  paused: "Paused",
  pending: "Not begun",
  stopped: "Stopped",
  failed: "Failed",
};

export const PHASE_PROGRESS: Record<PhaseView["status"], Progress> = {
  queued: "pending",
  running: "live",
  held: "paused",
  passed: "done",
  failed: "failed",
  cancelled: "stopped",
};

export function taskProgress(run: RunView, { status }: TaskView): Progress {
  return ({ pending: "pending", active: UNFINISHED[run.status], done: "done", skipped: "stopped" } as const)[status];
}
