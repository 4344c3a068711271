import { type ReactNode, useMemo } from "react";
import { ErrorState, Loading } from "@/app/_ui/states";
import type { PhaseView } from "@/lib/contracts/run-records";
import { useRun } from "../_run/run-context";
import { phaseName } from "../_run/words";
import { foldRows } from "./fold-rows";
import { LaneHeader } from "./lane-header";
import { LaneRows } from "./lane-rows";
import { searchRows } from "./search-rows";
import { StepsToMerge } from "./steps-to-merge";
import { usePhaseLog } from "./use-phase-log";

interface LaneProps {
  phase: PhaseView;
  search: string;
  following: boolean;
  onFollow: (follows: boolean) => void;
}

export function Lane({ phase, search, following, onFollow }: LaneProps): ReactNode {
  const run = useRun();
  const log = usePhaseLog(run.id, phase.id, following);
  const rows = useMemo(() => foldRows(log.events), [log.events]);
  const found = useMemo(() => searchRows(rows, search), [rows, search]);
  const task = run.tasks.find(({ id }) => id === phase.taskId);
  const attempt = task?.history.find(({ id }) => id === phase.attemptId);
  const live = phase.status === "running";
  const silence = live ? "Nothing yet." : "This session printed nothing.";

  return (
    <div role="group" aria-label={phaseName(phase)} className="bg-surface flex min-h-0 min-w-0 flex-col">
      <LaneHeader phase={phase} task={task} attempt={attempt} rows={rows} />
      {log.ready ? (
        <LaneRows
          rows={found}
          log={log}
          live={live}
          whenEmpty={search.trim() ? "Nothing that is loaded matches." : silence}
          following={following}
          onFollow={onFollow}
        />
      ) : (
        <div className="min-h-0 flex-1 overflow-hidden">
          {log.error ? <ErrorState error={log.error} onRetry={log.loadEarlier} /> : <Loading />}
        </div>
      )}
      {attempt?.status === "open" && <StepsToMerge step={attempt.step} />}
    </div>
  );
}
