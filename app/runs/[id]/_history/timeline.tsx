import clsx from "clsx";
import type { ReactNode } from "react";
import { useNow } from "@/app/_ui/use-now";
import type { PhaseView } from "@/lib/contracts/run-records";
import { phaseName } from "../_run/words";
import { layOutTimeline } from "./timeline-layout";

const LEGEND = { Agent: "bg-text-3", Engine: "bg-control/50", Live: "bg-accent", Failed: "bg-failed" };

function lookOf({ status, role }: PhaseView): string {
  if (status === "running") return LEGEND.Live;
  if (status === "failed") return LEGEND.Failed;
  return role ? LEGEND.Agent : LEGEND.Engine;
}

export function Timeline({ phases }: { phases: PhaseView[] }): ReactNode {
  const tracks = layOutTimeline(phases, useNow());
  if (tracks.length === 0) return null;
  return (
    <div className="text-detail text-text-3 border-b px-4 py-3">
      <div className="mb-2 flex flex-wrap items-center gap-x-3">
        <h2 className="mr-auto">What ran side by side, with long waits shortened</h2>
        {Object.entries(LEGEND).map(([name, look]) => (
          <span key={name} aria-hidden className="flex items-center gap-1.5">
            <span className={clsx("size-2 rounded-xs", look)} />
            {name}
          </span>
        ))}
      </div>
      <div role="img" aria-label="A timeline of the phases that are listed below">
        {tracks.map(({ label, bars }) => (
          <div key={label} className="flex h-5 items-center gap-2">
            <span className="w-14 shrink-0 truncate">{label}</span>
            <div className="bg-sunken relative h-3 flex-1 rounded-xs">
              {bars.map(({ phase, left, width }) => (
                <span
                  key={phase.id}
                  title={[phaseName(phase), phase.summary].filter(Boolean).join(": ")}
                  className={clsx("absolute inset-y-0 min-w-0.5 rounded-xs", lookOf(phase))}
                  style={{ left: `${left * 100}%`, width: `calc(${width * 100}% - 1px)` }}
                />
              ))}
            </div>
          </div>
        ))}
      </div>
    </div>
  );
}
