import clsx from "clsx";
import type { ReactNode } from "react";
import { formatDuration, formatMoney } from "@/app/_ui/format";
import { ProgressMark } from "@/app/_ui/marks";
import { Tag } from "@/app/_ui/tag";
import { TONE_SOFT } from "@/app/_ui/tone";
import type { PhaseView } from "@/lib/contracts/run-records";
import type { AttemptView, TaskView } from "@/lib/contracts/runs";
import { CLI_NAMES, VENDOR_NAMES } from "@/lib/contracts/words";
import { Elapsed } from "../_run/elapsed";
import { PHASE_PROGRESS, PROGRESS_NAMES } from "../_run/progress";
import { ShortId } from "../_run/short-names";
import { PHASE_WORDS, ROLE_NAMES } from "../_run/words";
import type { Row } from "./fold-rows";
import { underWay } from "./tool-words";

interface LaneHeaderProps {
  phase: PhaseView;
  task: TaskView | undefined;
  attempt: AttemptView | undefined;
  rows: Row[];
}

const STRIP = "rounded-control text-detail mt-2.5 flex min-h-7.5 items-center gap-2 px-2.5 py-1";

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
        <span className="text-text-2 ml-auto">{phase.role ? ROLE_NAMES[phase.role] : "Checks"}</span>
      </p>
      {live ? <Doing phase={phase} rows={rows} /> : <Outcome phase={phase} />}
    </div>
  );
}

function Doing({ phase, rows }: { phase: PhaseView; rows: Row[] }): ReactNode {
  const { text, since } = underWay(rows) ?? {
    text: phase.role && rows.length > 0 ? "Thinking" : PHASE_WORDS[phase.kind].doing,
    since: rows.at(-1)?.at ?? phase.startedAt ?? phase.queuedAt,
  };
  return (
    <p className={clsx(STRIP, TONE_SOFT.accent)}>
      <ProgressMark state="live" size={14} />
      <span className="flex-1 truncate font-medium">{text}</span>
      <span className="shrink-0">
        for <Elapsed from={since} />
      </span>
    </p>
  );
}

function Outcome({ phase }: { phase: PhaseView }): ReactNode {
  const state = PHASE_PROGRESS[phase.status];
  return (
    <p className={clsx(STRIP, TONE_SOFT[state === "failed" ? "failed" : "neutral"])}>
      <ProgressMark state={state} size={14} />
      <span className="line-clamp-2 wrap-anywhere">{phase.summary ?? PROGRESS_NAMES[state]}</span>
    </p>
  );
}
