import clsx from "clsx";
import type { ReactNode } from "react";
import type { CriterionView } from "@/lib/contracts/runs";

type Verdict = CriterionView["verdict"];

const COLOURS: Record<Verdict, string> = {
  pass: "bg-proven",
  fail: "bg-failed",
  inconclusive: "bg-control",
  pending: "bg-line",
};

const MOST_SEGMENTS_WITH_GAPS = 20;

/** One segment per criterion. Screen readers skip it, so put the count beside it. */
export function Meter({ verdicts, className }: { verdicts: Verdict[]; className?: string }): ReactNode {
  const segments: Verdict[] = verdicts.length > 0 ? verdicts : ["pending"];
  return (
    <div aria-hidden className={clsx("flex h-1", segments.length <= MOST_SEGMENTS_WITH_GAPS && "gap-0.5", className)}>
      {segments.map((verdict, index) => (
        <span key={index} className={clsx("flex-1 rounded-full", COLOURS[verdict])} />
      ))}
    </div>
  );
}

/** Screen readers skip it, so put the figures beside it. */
export function SpendBar({ used, limit, className }: { used: number; limit: number; className?: string }): ReactNode {
  return (
    <div aria-hidden className={clsx("bg-line h-1 overflow-hidden rounded-full", className)}>
      <div className="bg-text-2 h-full" style={{ width: `${Math.min(100, (used / limit) * 100)}%` }} />
    </div>
  );
}
