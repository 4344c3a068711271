import { AppError } from "@/lib/contracts/errors";
import type { NewRun, RunView } from "@/lib/contracts/runs";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { beginRun } from "./begin-run";

export async function startRun(actor: Actor, projectId: string, request: NewRun): Promise<RunView> {
  const { orgId } = await authorise(actor, "run.start", "project", projectId);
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
  return beginRun(actor, { orgId, projectId }, request);
}
