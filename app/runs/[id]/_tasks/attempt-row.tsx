import type { ReactNode } from "react";
import { Dialog } from "@/app/_ui/dialog";
import { type Progress, ProgressMark } from "@/app/_ui/marks";
import type { AttemptView } from "@/lib/contracts/runs";
import { CLI_NAMES } from "@/lib/contracts/words";
import { listed } from "@/lib/core/text";
import { Elapsed } from "../_run/elapsed";
import { Output } from "../_run/output";
import { UNFINISHED } from "../_run/progress";
import { useRun } from "../_run/run-context";
import { SecretFindings } from "./secret-findings";
import { TimelineLink } from "./timeline-link";

const ENDINGS: Record<Exclude<AttemptView["status"], "open">, { state: Progress; word: string }> = {
  merged: { state: "done", word: "merged" },
  failed: { state: "failed", word: "failed" },
  blocked: { state: "stopped", word: "was blocked" },
  abandoned: { state: "stopped", word: "was given up" },
};

export function AttemptRow({ taskId, attempt }: { taskId: string; attempt: AttemptView }): ReactNode {
  const run = useRun();
  const ending = attempt.status === "open" ? null : ENDINGS[attempt.status];
  const cli = attempt.vendor ? `, ${CLI_NAMES[attempt.vendor]}` : "";
  return (
    <li className="px-2 py-0.5">
      <div className="flex items-center gap-1.5">
        <ProgressMark state={ending?.state ?? UNFINISHED[run.status]} size={12} />
        <span className="flex-1">
          Attempt {attempt.number}
          {ending ? ` ${ending.word}` : cli}
        </span>
        <Elapsed from={attempt.startedAt} to={attempt.endedAt} />
      </div>
      <div className="pl-4.5 wrap-anywhere">
        <TimelineLink attempt={attempt} />
        {attempt.handIn && <p title={attempt.handIn.branch}>Handed in by {attempt.handIn.by}</p>}
        {attempt.failure && (
          <FailureDialog taskId={taskId} attempt={attempt}>
            <span className="line-clamp-2">{attempt.failure.summary}</span>
          </FailureDialog>
        )}
        {attempt.leftOut.length > 0 && (
          <p title={listed(attempt.leftOut)} className="line-clamp-3">
            Left out of the candidate: <span className="font-mono">{attempt.leftOut.join(", ")}</span>
          </p>
        )}
      </div>
    </li>
  );
}

/** `children` become a button that opens why the attempt failed, with its findings word for word. */
export function FailureDialog(props: { taskId: string; attempt: AttemptView; children: ReactNode }): ReactNode {
  const { number, failure } = props.attempt;
  return (
    <Dialog
      wide
      title={`Why attempt ${number} of ${props.taskId} did not merge`}
      description={failure?.summary}
      trigger={
        <button
          type="button"
          className="hover:text-text block min-h-6 min-w-0 text-left underline-offset-2 hover:underline"
        >
          {props.children}
        </button>
      }
    >
      <div className="space-y-2">
        <SecretFindings findings={failure?.secrets ?? []} />
        {failure?.findings.map((finding, index) => (
          <Output key={index} className="max-h-96">
            {finding}
          </Output>
        ))}
      </div>
    </Dialog>
  );
}
