import type { ReactNode } from "react";
import { formatDuration, formatMoney } from "@/app/_ui/format";
import { Tag } from "@/app/_ui/tag";
import type { PhaseView } from "@/lib/contracts/run-records";
import type { AttemptView, TaskView } from "@/lib/contracts/runs";
import { CLI_NAMES, VENDOR_NAMES } from "@/lib/contracts/words";
import { Elapsed } from "../_run/elapsed";
import { ShortId } from "../_run/short-names";
import { PHASE_WORDS, ROLE_NAMES } from "../_run/words";
import type { Row } from "./fold-rows";
import { LaneStatus } from "./lane-status";

interface LaneHeaderProps {
  phase: PhaseView;
  task: TaskView | undefined;
  attempt: AttemptView | undefined;
  rows: Row[];
}

export function LaneHeader({ phase, task, attempt, rows }: LaneHeaderProps): ReactNode {
  const { name } = PHASE_WORDS[phase.kind];
  const live = phase.status === "running";
  return (
    <div className="shrink-0 border-b px-3.5 py-3">
      <div className="flex items-center gap-2">
        {phase.taskId && <ShortId>{phase.taskId}</ShortId>}
        <h2 className="text-heading truncate font-semibold">{task?.title ?? name}</h2>
        {attempt && <Tag>Attempt {attempt.number}</Tag>}
        <span className="text-detail text-text-3 ml-auto shrink-0">
          {phase.startedAt && (live || phase.endedAt) && (
            <Elapsed from={phase.startedAt} to={phase.endedAt} format={formatDuration} />
          )}
          {phase.role && (live || phase.endedAt) && `, ${formatMoney(phase.usage.usd)}`}
        </span>
      </div>
      <p className="text-detail text-text-3 mt-1 flex gap-2 whitespace-nowrap">
        <span className="text-text font-medium">{phase.vendor ? CLI_NAMES[phase.vendor] : "The engine"}</span>
        {phase.vendor ? VENDOR_NAMES[phase.vendor] : "In a fresh checkout"}
        <span className="mono truncate">{phase.model}</span>
        <span className="text-text-2 ml-auto">{phase.label ?? (phase.role ? ROLE_NAMES[phase.role] : "Checks")}</span>
      </p>
      <LaneStatus phase={phase} rows={rows} />
    </div>
  );
}
