import { AppError } from "@/lib/contracts/errors";
import type { Command } from "@/lib/core/input";
import { applyInput } from "@/lib/engine/apply-input";
import { inOrganisation } from "@/lib/platform/database/transactions";

export const DEMO_CANNOT_CHANGE_COURSE =
  "The demo's replies are scripted, so it cannot change course. Approve to go on, or cancel the run.";

/** Applies a command that models would have to act on, which the demo's script cannot. */
export async function changeCourse(orgId: string, runId: string, command: Command): Promise<void> {
  const demos = await inOrganisation(orgId, (tx) => tx.run.count({ where: { id: runId, project: { demo: true } } }));
  if (demos > 0) throw new AppError("conflict", DEMO_CANNOT_CHANGE_COURSE);
  await applyInput(orgId, runId, command);
}
