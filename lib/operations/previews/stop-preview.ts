import { stopStandalone } from "@/lib/engine/standalone/phases";
import type { Actor } from "../access";
import { findPreview } from "./find-preview";

export async function stopPreview(actor: Actor, id: string): Promise<void> {
  const { spec } = await findPreview(actor, "preview.control", id);
  await stopStandalone(spec.orgId, id);
}
