import { AppError } from "@/lib/contracts/errors";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import type { Actor } from "../access";
import { deadLink, holderOfLink, spendLink } from "./links";

/** It takes the link and the sign-in. By the link alone, the address's owner could vouch for a stranger's password. */
export async function verifyEmail(actor: Actor, token: string): Promise<void> {
  const holder = await holderOfLink("verify", token);
  if (!holder) throw deadLink();
  if (holder.id !== actor.id) {
    throw new AppError("forbidden", `This link is for ${holder.email}. Switch to that account to use it.`);
  }

  await acrossOrganisations(async (tx) => {
    await spendLink(tx, "verify", token, actor.id);
    await tx.user.update({ where: { id: actor.id }, data: { emailVerified: true } });
  });
}
