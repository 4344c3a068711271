import clsx from "clsx";
import { memo, type ReactNode } from "react";
import { formatDuration, formatMoney, plural } from "@/app/_ui/format";
import { ProgressMark } from "@/app/_ui/marks";
import { Tag } from "@/app/_ui/tag";
import type { DecisionView, PhaseView } from "@/lib/contracts/run-records";
import { Disclosure } from "../_run/disclosure";
import { Elapsed } from "../_run/elapsed";
import { PHASE_PROGRESS, PROGRESS_NAMES } from "../_run/progress";
import { phaseName } from "../_run/words";
import { decidedBy } from "./decision";
import { PhaseDetails } from "./phase-details";

const COLUMNS =
  "grid min-w-0 flex-1 grid-cols-[minmax(0,1fr)_56px] items-center gap-x-3 @2xl:grid-cols-[minmax(0,1fr)_148px_48px_56px]";
const WIDE_ONLY = "@max-2xl:hidden";

export function PhaseHeading(): ReactNode {
  return (
    <div className="bg-sunken text-detail text-text-3 flex h-8 items-center border-b pr-[37px] pl-4">
      <div className={COLUMNS}>
        <h2>Phase, outcome and who decided</h2>
        <span className={WIDE_ONLY}>Model</span>
        <span className={clsx(WIDE_ONLY, "text-right")}>Cost</span>
        <span className="text-right">Time</span>
      </div>
    </div>
  );
}

export const PhaseRow = memo(function PhaseRow(props: { phase: PhaseView; decision?: DecisionView }): ReactNode {
  const { phase, decision } = props;
  const state = PHASE_PROGRESS[phase.status];
  const summary = (
    <span className={clsx(COLUMNS, "text-detail text-text-3")}>
      <span className="flex min-w-0 gap-2.5">
        <ProgressMark state={state} size={14} label={PROGRESS_NAMES[state]} className="mt-0.75" />
        <span className="min-w-0">
          <span className="text-body text-text block font-medium">
            {phaseName(phase)} {phase.score !== null && <Tag>{phase.score} of 5</Tag>}{" "}
            {phase.repairs.length > 0 && <Tag>{plural(phase.repairs.length, "repair")}</Tag>}
          </span>
          <span className="text-text-2 block truncate">{phase.summary ?? PROGRESS_NAMES[state]}</span>
          {decision && (
            <span className="block truncate">
              {decidedBy(decision)}: {decision.reason}
            </span>
          )}
        </span>
      </span>
      <span className={clsx(WIDE_ONLY, "mono truncate")}>{phase.model}</span>
      <span className={clsx(WIDE_ONLY, "text-right")}>{phase.role && formatMoney(phase.usage.usd)}</span>
      <span className="text-right">
        {phase.startedAt && (phase.endedAt || phase.status === "running") && (
          <Elapsed from={phase.startedAt} to={phase.endedAt} format={formatDuration} />
        )}
      </span>
    </span>
  );
  return (
    <Disclosure summary={summary} className="data-open:bg-sunken" summaryClassName="hover:bg-sunken px-4 py-1.5">
      <PhaseDetails phase={phase} decision={decision} />
    </Disclosure>
  );
});
