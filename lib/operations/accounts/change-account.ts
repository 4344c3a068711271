import type { AccountChange, AccountView } from "@/lib/contracts/accounts";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import type { Actor } from "../access";
import { getAccount } from "./get-account";

export async function changeAccount(actor: Actor, { name }: AccountChange): Promise<AccountView> {
  await acrossOrganisations((tx) => tx.user.update({ where: { id: actor.id }, data: { name } }));
  return getAccount(actor);
}
