import type { FixedPipeline } from "@/lib/contracts/pipelines";
import type { Attempt } from "@/lib/core/state";
import { toAttempt } from "@/lib/engine/store/rows";
import { inOrder } from "@/lib/engine/time";
import type { Transaction } from "@/lib/platform/database/transactions";

export interface RunBoards {
  projectId: string;
  pipeline: FixedPipeline;
  /** Those that were pipelines, oldest first. */
  attempts: { attempt: Attempt; task: { id: string; title: string } }[];
}

export async function readBoards(tx: Transaction, runId: string): Promise<RunBoards> {
  const { projectId, pipeline, tasks, attempts } = await tx.run.findUniqueOrThrow({
    where: { id: runId },
    select: {
      projectId: true,
      pipeline: true,
      tasks: { select: { key: true, id: true, title: true } },
      attempts: { where: { workflow: "pipeline" } },
    },
  });
  return {
    projectId,
    pipeline: pipeline as unknown as FixedPipeline,
    attempts: inOrder(attempts, (row) => row.startedAt)
      .map(toAttempt)
      .flatMap((attempt) => {
        const task = tasks.find(({ key }) => key === attempt.taskKey);
        return task && attempt.board ? { attempt, task: { id: task.id, title: task.title } } : [];
      }),
  };
}

/** What each launch of the phase was sent, oldest first. */
export async function readPrompts(tx: Transaction, phaseId: string): Promise<string[]> {
  const sessions = await tx.session.findMany({
    where: { phaseId },
    select: { prompt: true },
    orderBy: { startedAt: "asc" },
  });
  return sessions.map(({ prompt }) => prompt);
}
