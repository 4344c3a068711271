import { AppError } from "@/lib/contracts/errors";
import type { CheckpointAnswer } from "@/lib/contracts/runs";
import { can, refusalOf } from "@/lib/core/permissions";
import { applyOnce } from "@/lib/engine/apply-input";
import { toCheckpoint } from "@/lib/engine/store/rows";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { allowIfChosen } from "../network/allow-at-checkpoint";
import { personOf } from "../runs/person-of";
import { mustBeAnswerable } from "./answerable";

export async function answerCheckpoint(actor: Actor, checkpointId: string, answer: CheckpointAnswer): Promise<void> {
  const { orgId, role } = await authorise(actor, "checkpoint.answer", "checkpoint", checkpointId);
  const row = await inOrganisation(orgId, (tx) => tx.checkpoint.findUniqueOrThrow({ where: { id: checkpointId } }));
  if (toCheckpoint(row).subject.kind === "run_budget" && !can(role, "run.budget")) {
    throw new AppError("forbidden", refusalOf("run.budget"));
  }

  await applyOnce(orgId, row.runId, async (tx) => {
    const checkpoint = await mustBeAnswerable(tx, row.runId, checkpointId, answer);
    await allowIfChosen(tx, { actor, role, runId: row.runId, checkpoint, answer });
    return { type: "checkpoint.answer", by: personOf(actor), checkpointId, answer };
  });
}
