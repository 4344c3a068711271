import type { ReactNode } from "react";
import type { CheckpointView } from "@/lib/contracts/runs";
import { Button } from "../button";
import { AddFixButton, canBeTakenOver, TakeOverButton, useRunView } from "../take-over/taking-over";
import type { Answering } from "./answering";

/** For the task that a checkpoint is about; failing that, for those under way, the milestone's next, or else a new one. */
export function TakeOverOffer({ checkpoint, runId }: { checkpoint: CheckpointView; runId: string }): ReactNode {
  const run = useRunView(runId);
  if (!run) return null;
  const open = run.tasks.filter((task) => canBeTakenOver(run, task));
  const concerned = open.filter(({ key, status }) =>
    checkpoint.taskKey ? key === checkpoint.taskKey : status === "active",
  );
  const milestone = run.milestones.find(({ done }) => !done);
  const next = open.filter(({ milestoneId }) => milestoneId === milestone?.id).slice(0, 1);
  const offered = concerned.length > 0 ? concerned : next;
  const variant = checkpoint.form === "taken_over" ? "primary" : "plain";
  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {offered.length === 0 && !checkpoint.taskKey && <AddFixButton run={run} checkpointId={checkpoint.id} />}
      {offered.map((task) => (
        <TakeOverButton key={task.key} run={run} task={task} variant={variant} />
      ))}
    </div>
  );
}

export function TakenOverForm({ checkpoint, runId, busy, onAnswer }: Answering & { runId: string }): ReactNode {
  return (
    <div className="flex flex-wrap gap-2">
      <TakeOverOffer checkpoint={checkpoint} runId={runId} />
      {checkpoint.options.map((option) => (
        <Button key={option} size="small" busy={busy} onClick={() => onAnswer({ decision: "answer", option })}>
          {option}
        </Button>
      ))}
    </div>
  );
}
