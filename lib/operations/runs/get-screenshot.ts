import { buffer } from "node:stream/consumers";
import type { Actor } from "../access";
import { readEvidenceFile } from "./read-evidence-file";

export async function getScreenshot(actor: Actor, runId: string, evidenceId: string, index: number): Promise<Buffer> {
  return buffer(await readEvidenceFile(actor, runId, evidenceId, "screenshot", index));
}
