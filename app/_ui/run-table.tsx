import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import type { RunSummary } from "@/lib/contracts/runs";
import { formatDate, formatElapsed, formatPrice, formatSpend } from "./format";
import { Meter } from "./meter";
import { runProgress } from "./run-progress";
import { RUN_STATUSES, StatusMark } from "./status-pill";
import { Tag } from "./tag";
import { TONE_TEXT } from "./tone";
import { useNow } from "./use-now";

const COLUMNS =
  "grid grid-cols-[1fr_auto_auto] items-center gap-x-4 px-4 @3xl:grid-cols-[minmax(0,5fr)_minmax(0,6fr)_172px_112px_56px]";

/** Without `showProject`, each run's day stands under its title. */
export function RunTable({ runs, showProject }: { runs: RunSummary[]; showProject?: boolean }): ReactNode {
  const now = useNow();
  return (
    <div className="rounded-card @container overflow-hidden border">
      <div aria-hidden className={clsx(COLUMNS, "bg-sunken text-detail text-text-3 h-8 border-b @max-3xl:hidden")}>
        <span>Run</span>
        <span>Status</span>
        <span>Criteria proven</span>
        <span className="text-right">Spend</span>
        <span className="text-right">Time</span>
      </div>
      <ul className="divide-y">
        {runs.map((run) => (
          <li key={run.id}>
            <RunRow run={run} now={now} subtitle={showProject ? run.project.name : formatDate(run.createdAt)} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function RunRow({ run, now, subtitle }: { run: RunSummary; now: number; subtitle: string }): ReactNode {
  const { label, tone } = RUN_STATUSES[run.status];
  const proven = run.verdicts.filter((verdict) => verdict === "pass").length;
  const progress = runProgress(run);
  return (
    <Link
      href={`/runs/${run.id}`}
      className={clsx(COLUMNS, "hover:bg-sunken gap-y-1 py-1.5 -outline-offset-2 @max-3xl:py-3")}
    >
      <div className="flex min-w-0 items-center gap-4 @max-3xl:col-span-3">
        <StatusMark status={run.status} />
        <div className="min-w-0">
          <p className="flex items-center gap-2 font-medium">
            <span className="truncate">{run.title}</span>
            {run.demo && <Tag>Demo</Tag>}
          </p>
          <p className="text-detail text-text-3 truncate">{subtitle}</p>
        </div>
      </div>
      <p className="flex min-w-0 gap-2 @max-3xl:col-span-3 @max-3xl:pl-8">
        <span className={clsx("shrink-0 font-medium @3xl:w-16", TONE_TEXT[tone])}>{label}</span>
        <span title={progress} className="text-text-2 truncate">
          {progress}
        </span>
      </p>
      <div className="text-detail text-text-2 flex items-center gap-3 whitespace-nowrap @max-3xl:pl-8">
        <Meter verdicts={run.verdicts} className="max-w-26 flex-1" />
        {run.verdicts.length > 0 ? `${proven} of ${run.verdicts.length}` : "None yet"}
        <span className="sr-only">proven</span>
      </div>
      <p className="text-detail text-text-3 text-right">
        <span className="text-text-2 font-medium">{formatSpend(run.usage)}</span> of {formatPrice(run.budget.usd)}
      </p>
      <p className="text-detail text-text-3 text-right">
        {formatElapsed((run.endedAt ? Date.parse(run.endedAt) : now) - Date.parse(run.createdAt))}
      </p>
    </Link>
  );
}
