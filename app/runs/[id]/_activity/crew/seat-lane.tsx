import type { ReactNode } from "react";
import { formatMoney } from "@/app/_ui/format";
import { type Seat, SEAT_NAMES, type TimelineView } from "@/lib/contracts/crew";
import type { PhaseView } from "@/lib/contracts/run-records";
import { CLI_NAMES } from "@/lib/contracts/words";
import { StreamLink } from "../../_history/stream-link";
import { useRun } from "../../_run/run-context";
import { LaneLog, type Watching } from "../lane-log";
import { LaneStatus } from "../lane-status";
import { Assignment } from "./assignment";

interface SeatLaneProps extends Watching {
  seat: Seat;
  /** All that this agent has had, oldest first. The lane shows the last. */
  phases: PhaseView[];
  timeline: TimelineView;
}

export function SeatLane({ seat, phases, timeline: { crew, cycles }, ...watching }: SeatLaneProps): ReactNode {
  const run = useRun();
  const phase = phases.at(-1);
  const member = crew?.members.find(({ part }) => part === seat);
  const cycle = cycles.find(({ stage }) => stage === "reviewing" || stage === "clarifying");
  if (!phase) return null;

  return (
    <div role="group" aria-label={SEAT_NAMES[seat]} className="bg-surface flex min-h-0 min-w-0 flex-col">
      <LaneLog key={phase.id} phase={phase} {...watching}>
        {(rows) => (
          <div className="shrink-0 border-b px-3.5 pt-1.5 pb-3">
            <div className="flex min-h-7 items-center gap-1">
              <h3 className="flex-1 truncate font-semibold">{SEAT_NAMES[seat]}</h3>
              <span className="text-detail text-text-3">
                {formatMoney(phases.reduce((sum, { usage }) => sum + usage.usd, 0))}
              </span>
              {phase.model && <StreamLink compact runId={run.id} phaseId={phase.id} />}
            </div>
            <p className="text-detail text-text-3 flex gap-2 whitespace-nowrap">
              <span className="text-text font-medium">{phase.vendor && CLI_NAMES[phase.vendor]}</span>
              <span className="mono truncate">{phase.model}</span>
            </p>
            {member && <Assignment member={member} interfaces={crew?.interfaces ?? null} />}
            <LaneStatus phase={phase} rows={rows} frozenSince={cycle?.startedAt} />
          </div>
        )}
      </LaneLog>
    </div>
  );
}
