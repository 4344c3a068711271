import { AppError } from "@/lib/contracts/errors";
import type { CheckpointAnswer } from "@/lib/contracts/runs";
import type { Checkpoint } from "@/lib/core/state";
import { toCheckpoint } from "@/lib/engine/store/rows";
import type { Transaction } from "@/lib/platform/database/transactions";
import { DEMO_CANNOT_CHANGE_COURSE } from "../runs/change-course";

/**
 * Call it under the run's lock, so that the second of two answers sees the first. The core would refuse that one too,
 * but it is given only open checkpoints, and so cannot say who decided.
 */
export async function mustBeAnswerable(
  tx: Transaction,
  runId: string,
  checkpointId: string,
  answer: CheckpointAnswer,
): Promise<Checkpoint> {
  const row = await tx.checkpoint.findFirst({
    where: { id: checkpointId, runId },
    include: { run: { select: { project: { select: { demo: true } } } } },
  });
  if (!row) throw new AppError("not_found", "This run has no such checkpoint.");
  const checkpoint = toCheckpoint(row);

  if (checkpoint.resolution) {
    const { by, summary } = checkpoint.resolution;
    throw new AppError(
      "conflict",
      `${by ? `${by} has already answered this` : "This checkpoint is closed"}: ${summary}`,
    );
  }
  if (row.run.project.demo && redirects(checkpoint, answer)) throw new AppError("conflict", DEMO_CANNOT_CHANGE_COURSE);
  return checkpoint;
}

/** Whether a model would have to act on something other than what it proposed. */
function redirects({ subject, recommendation }: Checkpoint, answer: CheckpointAnswer): boolean {
  const { decision, text, option, answers = [] } = answer;
  const overrulesLead = subject.kind === "lead" && option !== undefined && option !== recommendation;
  return decision === "reject" || Boolean(text) || overrulesLead || answers.some((given) => given !== null);
}
