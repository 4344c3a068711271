import { ENTRANCE_PATH } from "@/lib/contracts/previews";
import { config } from "@/lib/platform/config";
import { issueTicket } from "@/lib/platform/preview-tickets";
import type { Actor } from "../access";
import { findPreview } from "./find-preview";

/** Where to send the member: into the app, by a link that works once and for a minute, or to why it is not running. */
export async function openPreview(actor: Actor, id: string, path: string): Promise<string> {
  const { status, result } = await findPreview(actor, "read", id);
  if (status !== "running" || !result) return `${config().url}/previews/${id}`;
  const ticket = issueTicket(id, {
    userId: actor.id,
    tokenId: actor.token?.id,
    path: path.startsWith("/") ? path : "/",
  });
  return `${result.origin}${ENTRANCE_PATH}?${new URLSearchParams({ ticket })}`;
}
