import type { PasswordReset } from "@/lib/contracts/accounts";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { announceAccessChange } from "../access-changes";
import { deadLink, holderOfLink, spendLink } from "./links";
import { hashPassword } from "./passwords";
import { reclaimAccount } from "./reclaim-account";

export async function resetPassword({ token, password }: PasswordReset): Promise<void> {
  const holder = await holderOfLink("reset", token);
  if (!holder) throw deadLink();

  const passwordHash = await hashPassword(password);
  await acrossOrganisations(async (tx) => {
    await spendLink(tx, "reset", token, holder.id);
    await reclaimAccount(tx, holder.id, passwordHash);
  });
  announceAccessChange(holder.id);
}
