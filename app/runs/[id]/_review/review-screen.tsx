import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { Markdown } from "@/app/_ui/markdown";
import { Panel, PanelHeader } from "@/app/_ui/panel";
import { takesReview } from "@/app/_ui/review/use-send-review";
import type { CheckpointView, RunView } from "@/lib/contracts/runs";
import { Diff } from "../_changes/diff";
import { FileTree } from "../_changes/file-tree";
import { useDiff } from "../_changes/use-diff";
import { useRun } from "../_run/run-context";
import { goTo } from "../_run/use-address";
import { MergeButton, MergeStatus } from "./merge";
import { ReviewEvidence } from "./review-evidence";
import { ReviewForm } from "./review-form";

/** The open approval of a change to the code, if there is one. */
export function awaitedReview({ checkpoints }: RunView): CheckpointView | undefined {
  return checkpoints.find((one) => one.status === "open" && one.commits && takesReview(one));
}

/** Opens the review that the run waits for, or else one of all that it has merged. */
export function openReview(run: RunView): void {
  goTo({ tab: "changes", review: awaitedReview(run)?.id ?? "run" });
}

/** It stays on the checkpoint that it was opened for, so that nobody approves a version that they have not seen. */
export function ReviewScreen({ checkpointId }: { checkpointId: string }): ReactNode {
  const run = useRun();
  const checkpoint = run.checkpoints.find(({ id, commits }) => id === checkpointId && commits);
  const diff = useDiff({ checkpoint: checkpoint?.id }, checkpoint?.commits?.to ?? run.headCommit);
  const answerable = checkpoint?.status === "open" && takesReview(checkpoint) ? checkpoint : undefined;

  return (
    <div className="grid grid-cols-1 gap-3 px-3 pb-3 lg:min-h-96 lg:flex-1 lg:grid-cols-[minmax(0,1fr)_340px] lg:grid-rows-1 xl:grid-cols-[256px_minmax(0,1fr)_376px]">
      <FileTree diff={diff} className="border-t max-xl:hidden" />
      <Panel aria-label="Changes" className="@container flex flex-col max-lg:max-h-[70dvh]">
        <Diff diff={diff} />
      </Panel>
      <div className="flex min-w-0 flex-col gap-3 lg:overflow-y-auto">
        <Panel aria-label="Your review" className="shrink-0">
          <PanelHeader title="Your review">
            <Button
              variant="quiet"
              size="small"
              icon={ArrowLeft}
              className="-mr-2"
              onClick={() => goTo({ tab: "changes" })}
            >
              Back to the run
            </Button>
          </PanelHeader>
          <div className="space-y-3 px-4 py-3.5">
            {checkpoint && <Question checkpoint={checkpoint} />}
            {!answerable && awaitedReview(run) && (
              <Button variant="primary" className="w-full" onClick={() => openReview(run)}>
                Open the version that waits for approval
              </Button>
            )}
            <MergeStatus />
            {!checkpoint && <MergeButton />}
            <ReviewForm checkpoint={answerable} />
          </div>
        </Panel>
        <ReviewEvidence commit={diff.to} />
      </div>
    </div>
  );
}

function Question({ checkpoint: { question, context, resolution } }: { checkpoint: CheckpointView }): ReactNode {
  return (
    <div className="space-y-1.5 wrap-anywhere">
      <h3 className="text-heading font-semibold">{question}</h3>
      {context && <Markdown className="text-detail text-text-2">{context}</Markdown>}
      {resolution && (
        <p role="status" className="rounded-card bg-hover px-3 py-2">
          {resolution.by ?? "The engine"}: {resolution.summary}
        </p>
      )}
    </div>
  );
}
