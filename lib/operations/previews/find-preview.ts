import { AppError } from "@/lib/contracts/errors";
import type { StandaloneView } from "@/lib/contracts/standalone";
import type { Permission } from "@/lib/core/permissions";
import { findStandalone } from "@/lib/engine/standalone/phases";
import { type Actor, authorise } from "../access";

export async function findPreview(
  actor: Actor,
  permission: Permission,
  id: string,
): Promise<StandaloneView<"preview">> {
  const { orgId } = await authorise(actor, permission, "phase", id);
  const preview = await findStandalone(orgId, { id, kind: "preview" });
  if (!preview) throw new AppError("not_found", "There is no such preview.");
  return preview;
}
