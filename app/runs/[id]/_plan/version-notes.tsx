import type { ReactNode } from "react";
import { formatTime } from "@/app/_ui/format";
import { Markdown } from "@/app/_ui/markdown";
import { Tag } from "@/app/_ui/tag";
import type { PlanView } from "@/lib/contracts/run-records";
import { listed } from "@/lib/core/text";
import { ShortId } from "../_run/short-names";
import { capitalised } from "../_run/words";
import { planDifference } from "./plan-difference";

/** Why a version was made, and how it differs from the one before. */
export function VersionNotes({ plans, version }: { plans: PlanView[]; version: number }): ReactNode {
  const plan = plans.find((one) => one.version === version);
  const previous = plans.find((one) => one.version === version - 1);
  if (!plan) return null;

  const changes = previous ? planDifference(previous, plan) : [];
  return (
    <div className="space-y-2 p-4">
      <h2 className="font-semibold">
        Version {version} <span className="text-detail text-text-3 ml-1 font-normal">{formatTime(plan.at)}</span>
      </h2>
      <Markdown className="text-text-2">{plan.reason}</Markdown>
      {previous && changes.length === 0 && <p className="text-text-3">No task changed.</p>}
      <ul aria-label="What changed" className="space-y-1.5 empty:hidden">
        {changes.map(({ kind, task, aspects }) => (
          <li key={task.id} className="flex items-baseline gap-2">
            <Tag tone={kind === "added" ? "accent" : "neutral"} className="w-16 justify-center">
              {capitalised(kind)}
            </Tag>
            <ShortId>{task.id}</ShortId>
            <span className="min-w-0 wrap-anywhere">
              {task.title}{" "}
              {aspects.length > 0 && <span className="text-detail text-text-3">Its {listed(aspects)}</span>}
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}
