import { inReader } from "@/lib/briefs/in-reader";
import type { BriefPreview, BriefQuery } from "@/lib/contracts/briefs";
import { type Actor, authorise } from "../access";

/** Stores nothing. The file is received only once it is known that the caller may send one. */
export async function previewBrief(
  actor: Actor,
  orgId: string,
  { filename, encoding, split: mode, ...settings }: BriefQuery,
  receive: () => Promise<{ bytes: Buffer; filename?: string }>,
): Promise<BriefPreview> {
  await authorise(actor, "run.start", "organisation", orgId);
  const upload = await receive();
  const file = { bytes: upload.bytes, filename: filename ?? upload.filename, encoding };
  return inReader(orgId, { name: "preview", input: { file, split: { mode, ...settings } } });
}
