import type { ReactNode } from "react";
import type { PhaseView } from "@/lib/contracts/run-records";
import { useRun } from "../_run/run-context";
import { phaseName } from "../_run/words";
import { ReviewNow } from "./crew/review-now";
import { LaneHeader } from "./lane-header";
import { LaneLog, type Watching } from "./lane-log";
import { StepsToMerge } from "./steps-to-merge";

export function Lane({ phase, ...watching }: { phase: PhaseView } & Watching): ReactNode {
  const task = useRun().tasks.find(({ id }) => id === phase.taskId);
  const attempt = task?.history.find(({ id }) => id === phase.attemptId);

  return (
    <div role="group" aria-label={phaseName(phase)} className="bg-surface flex min-h-0 min-w-0 flex-col">
      <LaneLog phase={phase} {...watching}>
        {(rows) => <LaneHeader phase={phase} task={task} attempt={attempt} rows={rows} />}
      </LaneLog>
      {task && attempt?.status === "open" && (
        <div className="flex shrink-0 items-center justify-between gap-2 border-t px-3.5">
          <StepsToMerge step={attempt.step} />
          {phase.kind === "execute" && phase.status === "running" && <ReviewNow taskId={task.id} />}
        </div>
      )}
    </div>
  );
}
