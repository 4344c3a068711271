import { Split } from "lucide-react";
import type { ReactNode } from "react";
import { formatTime } from "@/app/_ui/format";
import { Tag } from "@/app/_ui/tag";
import type { DecisionView } from "@/lib/contracts/run-records";

export function decidedBy({ by, who }: DecisionView): string {
  return `Decided by ${{ rule: "a rule", lead: "the lead", person: who ?? "a person" }[by]}`;
}

/** A decision that started no phase: a person's command, or one that the engine refused. */
export function DecisionRow({ decision }: { decision: DecisionView }): ReactNode {
  const { summary, reason, refusal, at } = decision;
  return (
    <div className="flex gap-2.5 px-4 py-2">
      <Split size={14} className="text-text-3 mt-0.75" />
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p className="font-medium">
          {summary} {refusal && <Tag tone="failed">Refused</Tag>}
        </p>
        <p className="text-detail text-text-3">{[decidedBy(decision), reason].filter(Boolean).join(": ")}</p>
        {refusal && <p className="text-detail text-text-2">The engine refused it: {refusal}</p>}
      </div>
      <time dateTime={at} className="text-detail text-text-3 pr-[21px]">
        {formatTime(at)}
      </time>
    </div>
  );
}
