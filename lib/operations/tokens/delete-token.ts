import { AppError } from "@/lib/contracts/errors";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import type { Actor } from "../access";
import { announceAccessChange } from "../access-changes";

export async function deleteToken(actor: Actor, id: string): Promise<void> {
  const { count } = await acrossOrganisations((tx) => tx.token.deleteMany({ where: { id, userId: actor.id } }));
  if (count === 0) throw new AppError("not_found", "There is no such token.");
  announceAccessChange(actor.id);
}
