import { AppError, isAppError } from "@/lib/contracts/errors";
import { ENDED_STATUSES } from "@/lib/contracts/words";
import { applyInput } from "@/lib/engine/apply-input";
import { inOrganisation } from "@/lib/platform/database/transactions";
import type { Actor } from "./access";
import { personOf } from "./runs/person-of";

export function requireTypedName(typed: string, name: string): void {
  if (typed.trim() !== name) throw new AppError("invalid", `Nothing was deleted. To confirm, give the name “${name}”.`);
}

/** Through the engine, so that their sessions are stopped at once and spend nothing more. A parent cancels its children. */
export async function cancelUnfinishedRuns(actor: Actor, scope: { orgId: string; projectId?: string }): Promise<void> {
  const runs = await inOrganisation(scope.orgId, (tx) =>
    tx.run.findMany({
      where: { ...scope, parentId: null, status: { notIn: [...ENDED_STATUSES] } },
      select: { id: true },
    }),
  );
  for (const { id } of runs) {
    await applyInput(scope.orgId, id, { type: "run.cancel", by: personOf(actor) }).catch((error: unknown) => {
      const endedMeanwhile = isAppError(error) && (error.code === "conflict" || error.code === "not_found");
      if (!endedMeanwhile) throw error;
    });
  }
}
