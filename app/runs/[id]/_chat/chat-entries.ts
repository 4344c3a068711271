import type { AttemptView, CheckpointView, MessageView, RunView } from "@/lib/contracts/runs";

export type ChatEntry = { key: string; at: string } & (
  | { kind: "message"; message: MessageView }
  | { kind: "checkpoint"; checkpoint: CheckpointView }
  | { kind: "failure"; taskId: string; attempt: AttemptView }
);

/** Oldest first, but open checkpoints last: talk must not push out of sight what the run waits for. */
export function chatEntries(run: Pick<RunView, "messages" | "checkpoints" | "tasks">): ChatEntry[] {
  const entries: ChatEntry[] = [
    ...run.messages.map((message) => ({ kind: "message" as const, key: message.id, at: message.at, message })),
    ...run.checkpoints.map((checkpoint) => ({
      kind: "checkpoint" as const,
      key: checkpoint.id,
      at: checkpoint.closedAt ?? checkpoint.openedAt,
      checkpoint,
    })),
    ...run.tasks.flatMap(({ id: taskId, history }) =>
      history
        .filter((attempt) => attempt.status === "failed")
        .map((attempt) => ({
          kind: "failure" as const,
          key: attempt.id,
          at: attempt.endedAt ?? attempt.startedAt,
          taskId,
          attempt,
        })),
    ),
  ];
  return entries.sort((one, other) => Number(isOpen(one)) - Number(isOpen(other)) || one.at.localeCompare(other.at));
}

function isOpen(entry: ChatEntry): boolean {
  return entry.kind === "checkpoint" && entry.checkpoint.status === "open";
}
