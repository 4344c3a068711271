import type { LinkHolder } from "@/lib/contracts/links";
import { deadLink, holderOfLink } from "./links";

export async function getLinkHolder(purpose: "reset" | "verify", token: string): Promise<LinkHolder> {
  const holder = await holderOfLink(purpose, token);
  if (!holder) throw deadLink();
  return { email: holder.email };
}
