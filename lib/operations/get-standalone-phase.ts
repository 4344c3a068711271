import { AppError } from "@/lib/contracts/errors";
import type { StandaloneView } from "@/lib/contracts/standalone";
import { findStandalone } from "@/lib/engine/standalone/phases";
import { type Actor, authorise } from "./access";

export async function getStandalonePhase(actor: Actor, id: string): Promise<StandaloneView> {
  const { orgId } = await authorise(actor, "read", "phase", id);
  const phase = await findStandalone(orgId, { id });
  if (!phase) throw new AppError("not_found", "There is no such phase.");
  return phase;
}
