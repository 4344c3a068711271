import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";
import type { Actor } from "../access";
import { hashToken, newTokenSecret } from "./token-secret";

/** The token is in this answer and nowhere else: only its hash is kept. */
export async function createToken(actor: Actor, name: string): Promise<{ id: string; token: string }> {
  const id = newId("tok");
  const token = newTokenSecret();
  await acrossOrganisations((tx) => tx.token.create({ data: { id, userId: actor.id, name, hash: hashToken(token) } }));
  return { id, token };
}
