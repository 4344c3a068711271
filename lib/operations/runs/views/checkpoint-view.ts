import type { CheckpointView } from "@/lib/contracts/runs";
import { editableAt, formOf } from "@/lib/core/checkpoints/form";
import { toCheckpoint } from "@/lib/engine/store/rows";
import { inOrder, isoTime } from "@/lib/engine/time";
import type { Checkpoint as CheckpointRow } from "@/lib/platform/database/generated/client";

export function checkpointViews(rows: CheckpointRow[]): CheckpointView[] {
  return inOrder(rows, (row) => row.openedAt)
    .map(toCheckpoint)
    .map(({ subject, ...checkpoint }) => ({
      id: checkpoint.id,
      type: checkpoint.type,
      status: checkpoint.status,
      question: checkpoint.question,
      context: checkpoint.context,
      options: checkpoint.options,
      recommendation: checkpoint.recommendation,
      form: formOf(subject),
      taskKey: ("taskKey" in subject && subject.taskKey) || null,
      editable: editableAt(subject),
      commits: checkpoint.commits,
      votes: checkpoint.votes.map(({ by, text, at }) => ({ userId: by.id, name: by.name, text, at: isoTime(at) })),
      criteriaChanges: subject.kind === "plan" ? subject.criteriaChanges : null,
      resolution: checkpoint.resolution,
      openedAt: isoTime(checkpoint.openedAt),
      closedAt: isoTime(checkpoint.closedAt),
    }));
}
