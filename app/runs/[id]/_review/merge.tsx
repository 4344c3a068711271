import { GitMerge } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Markdown } from "@/app/_ui/markdown";
import { ProgressMark } from "@/app/_ui/marks";
import { InlineError } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import type { DeliveryView, RunView } from "@/lib/contracts/runs";
import { counted, shortCommit } from "@/lib/core/text";
import { useCommand, useRun } from "../_run/run-context";

/** Whether the reader can ask for the run to be merged now. */
export function useMayMerge({ orgId, status, headCommit, baseCommit, delivery, parent }: RunView): boolean {
  // A part is merged with the whole run.
  const finished = !parent && (status === "verified" || status === "unverified");
  return (
    useCan(orgId, "run.merge") && finished && headCommit !== baseCommit && (!delivery || delivery.status === "refused")
  );
}

/** It stands beside the run's whole diff, because pressing it is an approval of that. */
export function MergeButton(): ReactNode {
  const run = useRun();
  const merge = useCommand(() => api.mergeRun(run.id));
  if (!useMayMerge(run)) return null;

  const { required } = run.approvals;
  return (
    <div className="space-y-1.5 border-b pb-3">
      <Button
        variant="primary"
        icon={GitMerge}
        className="w-full max-sm:h-10"
        busy={merge.isPending}
        onClick={() => merge.mutate()}
      >
        Approve the merge
      </Button>
      <p className="text-detail text-text-3">
        It goes into {run.baseBranch ?? "the default branch"} once it has {counted(required, "approval")} that the
        project’s policy counts.
      </p>
      <InlineError error={merge.error} />
    </div>
  );
}

export function MergeStatus(): ReactNode {
  const { delivery } = useRun();
  return (
    <div role="status" className="empty:hidden">
      {delivery && <Delivery {...delivery} />}
    </div>
  );
}

function Delivery({ status, branch, commit, detail }: DeliveryView): ReactNode {
  const { state, sentence } = (
    {
      waiting: { state: "waiting", sentence: `The merge into ${branch} waits for approvals.` },
      merging: { state: "live", sentence: `Merging into ${branch}. If it has moved, the checks run again first.` },
      merged: { state: "done", sentence: `Merged into ${branch}${commit ? ` at ${shortCommit(commit)}` : ""}.` },
      refused: { state: "failed", sentence: `Not merged into ${branch}.` },
    } as const
  )[status];
  return (
    <div className="flex gap-2.5 pl-1">
      <ProgressMark state={state} className="mt-0.5 mr-1" />
      <div className="min-w-0 wrap-anywhere">
        <p className="font-medium">{sentence}</p>
        {detail && <Markdown className="text-text-2">{detail}</Markdown>}
      </div>
    </div>
  );
}
