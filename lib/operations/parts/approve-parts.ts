import type { AdvanceApproval } from "@/lib/contracts/parts";
import { applyInput } from "@/lib/engine/apply-input";
import { type Actor, authorise } from "../access";
import { personOf } from "../runs/person-of";

export async function approveParts(actor: Actor, runId: string, { approved }: AdvanceApproval): Promise<void> {
  const { orgId } = await authorise(actor, "checkpoint.answer", "run", runId);
  await applyInput(orgId, runId, { type: "parts.approve", by: personOf(actor), approved });
}
