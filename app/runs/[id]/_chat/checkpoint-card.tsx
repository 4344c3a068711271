import clsx from "clsx";
import { Flag } from "lucide-react";
import type { ReactNode } from "react";
import { CheckpointAnswerForm } from "@/app/_ui/checkpoint";
import { ChecksLink, mayBeAboutChecks } from "@/app/_ui/checkpoint/checks-link";
import { NetworkLink } from "@/app/_ui/checkpoint/network-link";
import { formatTime } from "@/app/_ui/format";
import { Markdown } from "@/app/_ui/markdown";
import type { CheckpointView } from "@/lib/contracts/runs";
import { useRun } from "../_run/run-context";

export function CheckpointCard({ checkpoint }: { checkpoint: CheckpointView }): ReactNode {
  const run = useRun();
  const { question, context, resolution } = checkpoint;
  const open = checkpoint.status === "open";
  const at = checkpoint.closedAt ?? checkpoint.openedAt;
  return (
    <div
      role="group"
      aria-label={open ? "Open checkpoint" : "Closed checkpoint"}
      className={clsx("rounded-card overflow-hidden border", open ? "border-person/40" : "bg-sunken")}
    >
      <p
        className={clsx(
          "text-detail flex items-center gap-1.5 px-3",
          open ? "bg-person-soft text-person py-1.5 font-medium" : "text-text-3 pt-2.5",
        )}
      >
        <Flag size={13} />
        {open ? "Checkpoint, waiting" : "Checkpoint, closed"}
        <time dateTime={at} className="ml-auto font-normal">
          {formatTime(at)}
        </time>
      </p>
      <div className={clsx("px-3 pb-2.5 wrap-anywhere", open ? "space-y-2 pt-2.5" : "pt-1")}>
        <p className="font-medium">{question}</p>
        {open && context && <Markdown className="text-detail text-text-2">{context}</Markdown>}
        {open && checkpoint.form === "network" && <NetworkLink projectId={run.project.id} />}
        {open && mayBeAboutChecks(checkpoint) && <ChecksLink orgId={run.orgId} projectId={run.project.id} />}
        {open && <CheckpointAnswerForm checkpoint={checkpoint} runId={run.id} orgId={run.orgId} budget={run.budget} />}
        {resolution && (
          <div className="text-detail text-text-2">
            <p>
              {resolution.by ?? "The engine"}: {resolution.summary}
            </p>
            {resolution.text && <p className="mt-1 border-l-2 pl-2 whitespace-pre-line">{resolution.text}</p>}
          </div>
        )}
      </div>
    </div>
  );
}
