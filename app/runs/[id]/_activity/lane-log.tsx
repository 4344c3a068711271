import { type ReactNode, useMemo } from "react";
import { ErrorState, Loading } from "@/app/_ui/states";
import type { PhaseView } from "@/lib/contracts/run-records";
import { useRun } from "../_run/run-context";
import { foldRows, type Row } from "./fold-rows";
import { LaneRows } from "./lane-rows";
import { searchRows } from "./search-rows";
import { type PhaseLog, usePhaseLog } from "./use-phase-log";

export interface Watching {
  search: string;
  following: boolean;
  onFollow: (follows: boolean) => void;
}

interface LaneLogProps extends Watching {
  phase: PhaseView;
  /** The lane's header. */
  children: (rows: Row[]) => ReactNode;
}

export function LaneLog({ phase, search, following, onFollow, children }: LaneLogProps): ReactNode {
  const log = usePhaseLog(useRun().id, phase.id, following);
  const rows = useMemo(() => foldRows(log.events), [log.events]);
  const found = useMemo(() => searchRows(rows, search), [rows, search]);

  return (
    <>
      {children(rows)}
      {/* Its rows must not stretch the lane. */}
      <div className="flex min-h-0 flex-1 flex-col overflow-hidden contain-size">
        {log.ready ? (
          <LaneRows
            rows={found}
            log={log}
            live={phase.status === "running"}
            whenEmpty={search.trim() ? "Nothing that is loaded matches." : whySilent(phase, log)}
            following={following}
            onFollow={onFollow}
          />
        ) : log.error ? (
          <ErrorState error={log.error} onRetry={log.loadEarlier} />
        ) : (
          <Loading />
        )}
      </div>
    </>
  );
}

function whySilent({ endedAt }: PhaseView, { events }: PhaseLog): string {
  if (!endedAt) return "Nothing yet.";
  return events.length > 0
    ? "This session printed nothing."
    : "This run ended long ago, and its activity has been removed.";
}
