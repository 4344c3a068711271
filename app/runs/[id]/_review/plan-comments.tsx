import { MessageSquarePlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { useDrafts } from "@/app/_ui/review/drafts";
import { Tag } from "@/app/_ui/tag";
import { useCan } from "@/app/_ui/use-can";
import type { CheckpointView, TaskView } from "@/lib/contracts/runs";
import { counted } from "@/lib/core/text";
import { useRun } from "../_run/run-context";
import { ReviewForm } from "./review-form";
import { ThreadList } from "./thread-card";
import { type Thread, useThreads } from "./threads";

function useTask(taskId: string): { task?: TaskView; threads: Thread[] } {
  const task = useRun().tasks.find(({ id }) => id === taskId);
  return { task, threads: useThreads().filter(({ anchor }) => anchor.kind === "task" && anchor.key === task?.key) };
}

/** The comments on a task of the current plan, and a way to add one. */
export function TaskComments({ taskId, className }: { taskId: string; className?: string }): ReactNode {
  const run = useRun();
  const mayReview = useCan(run.orgId, "run.review");
  const { begin, written } = useDrafts(run.id);
  const { task, threads } = useTask(taskId);
  if (!task) return null;
  const { key, id, title } = task;
  return (
    <div className={className}>
      <ThreadList threads={threads} className="mb-2" />
      {mayReview && (
        <div className="flex flex-wrap gap-2">
          <Button size="small" icon={MessageSquarePlus} onClick={() => begin({ kind: "task", key, id, title })}>
            Comment on {id}
          </Button>
          {written.length > 0 && <FinishReview />}
        </div>
      )}
    </div>
  );
}

export function TaskCommentCount({ taskId }: { taskId: string }): ReactNode {
  const { threads } = useTask(taskId);
  return threads.length > 0 && <Tag>{counted(threads.length, "comment")}</Tag>;
}

/** A new plan may drop the very task that a comment was on, and what was done about it must stay in sight. */
export function DroppedTaskComments(): ReactNode {
  const { tasks } = useRun();
  const threads = useThreads().filter(
    ({ anchor }) => anchor.kind === "task" && !tasks.some(({ key }) => key === anchor.key),
  );
  if (threads.length === 0) return null;
  return (
    <div className="space-y-2 border-b px-4 py-3">
      <h2 className="text-detail text-text-3">Comments on tasks of an earlier plan</h2>
      <ThreadList away threads={threads} />
    </div>
  );
}

function FinishReview(): ReactNode {
  const { checkpoints } = useRun();
  // The plan that was open at the press. A newer one has not been seen, so it must not be what gets approved.
  const [opened, setOpened] = useState<{ checkpoint?: CheckpointView }>();
  const openPlan = checkpoints.find(({ type, status }) => type === "plan" && status === "open");
  const checkpoint = checkpoints.find(({ id }) => id === opened?.checkpoint?.id);
  return (
    <Dialog
      title="Your review"
      description={checkpoint?.question}
      open={opened !== undefined}
      onOpenChange={(open) => setOpened(open ? { checkpoint: openPlan } : undefined)}
      trigger={
        <Button size="small" variant="primary">
          Finish the review
        </Button>
      }
    >
      <ReviewForm checkpoint={checkpoint} onSent={() => setOpened(undefined)} />
    </Dialog>
  );
}
