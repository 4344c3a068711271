import { AppError } from "@/lib/contracts/errors";
import type { NewRun, RunView } from "@/lib/contracts/runs";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { onceForKey } from "../idempotency";
import { beginRun } from "./begin-run";
import { readRunView } from "./views/run-view";

export async function startRun(
  actor: Actor,
  projectId: string,
  request: NewRun,
  idempotencyKey?: string,
): Promise<RunView> {
  const { orgId } = await authorise(actor, "run.start", "project", projectId);
  const repeatable = { orgId, userId: actor.id, key: idempotencyKey, asked: ["run.start", projectId, request] };
  let started: RunView | undefined;
  const id = await onceForKey(repeatable, async (remember) => {
    await requireStartable(orgId, projectId);
    started = await beginRun(actor, { orgId, projectId }, request, {
      alongside: (tx, runId) => remember(tx, { runId, madeId: runId }),
    });
    return started.id;
  });
  return started ?? readRunView(orgId, id);
}

export async function requireStartable(orgId: string, projectId: string): Promise<void> {
  await inOrganisation(orgId, async (tx) => {
    const { demo } = await tx.project.findUniqueOrThrow({ where: { id: projectId }, select: { demo: true } });
    if (demo) {
      throw new AppError(
        "conflict",
        "The demo's replies are scripted, so it answers only its own brief. Make a new project for yours.",
      );
    }
    if ((await tx.provider.count({ where: { orgId } })) === 0) {
      throw new AppError(
        "conflict",
        "This organisation has no provider key yet. An admin can add one under Providers; the demo needs none.",
      );
    }
  });
}
