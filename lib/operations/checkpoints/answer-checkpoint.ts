import { AppError } from "@/lib/contracts/errors";
import type { CheckpointAnswer } from "@/lib/contracts/runs";
import { can, refusalOf } from "@/lib/core/permissions";
import type { Checkpoint } from "@/lib/core/state";
import { applyInput } from "@/lib/engine/apply-input";
import { toCheckpoint } from "@/lib/engine/store/rows";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { personOf } from "../runs/person-of";

export async function answerCheckpoint(actor: Actor, checkpointId: string, answer: CheckpointAnswer): Promise<void> {
  const { orgId, role } = await authorise(actor, "checkpoint.answer", "checkpoint", checkpointId);
  const row = await inOrganisation(orgId, (tx) =>
    tx.checkpoint.findUniqueOrThrow({
      where: { id: checkpointId },
      include: { run: { select: { project: { select: { demo: true } } } } },
    }),
  );
  const checkpoint = toCheckpoint(row);

  if (checkpoint.subject.kind === "run_budget" && !can(role, "run.budget")) {
    throw new AppError("forbidden", refusalOf("run.budget"));
  }
  // The engine refuses this too, but it loads only open checkpoints, and so cannot say who was first.
  if (checkpoint.resolution) {
    const { by, summary } = checkpoint.resolution;
    throw new AppError(
      "conflict",
      `${by ? `${by} has already answered this` : "This checkpoint is closed"}: ${summary}`,
    );
  }
  if (row.run.project.demo && redirects(checkpoint, answer)) {
    throw new AppError(
      "conflict",
      "The demo's replies are scripted, so it cannot change course. Approve to go on, or cancel the run.",
    );
  }
  await applyInput(orgId, row.runId, { type: "checkpoint.answer", by: personOf(actor), checkpointId, answer });
}

/** Whether a model would have to act on something other than what it proposed. */
function redirects({ subject, recommendation }: Checkpoint, { decision, text, option }: CheckpointAnswer): boolean {
  const overrulesLead = subject.kind === "lead" && option !== undefined && option !== recommendation;
  return decision === "reject" || Boolean(text) || overrulesLead;
}
