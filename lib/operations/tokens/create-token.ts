import type { NewToken } from "@/lib/contracts/accounts";
import { AppError } from "@/lib/contracts/errors";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";
import { type Actor, authorise } from "../access";
import { requireUnlimited } from "./limits";
import { hashToken, newTokenSecret } from "./token-secret";

/** The token is in this answer and nowhere else: only its hash is kept. */
export async function createToken(
  actor: Actor,
  { name, orgId, readOnly, expiresAt }: Omit<NewToken, "email" | "password">,
): Promise<{ id: string; token: string }> {
  requireUnlimited(actor);
  if (orgId) await authorise(actor, "read", "organisation", orgId);
  const expiry = expiresAt === undefined ? undefined : new Date(expiresAt);
  if (expiry && expiry <= new Date()) throw new AppError("invalid", "expiresAt: Give a time in the future.");

  const id = newId("tok");
  const token = newTokenSecret();
  const data = { id, userId: actor.id, name, hash: hashToken(token), onlyOrgId: orgId, readOnly, expiresAt: expiry };
  await acrossOrganisations((tx) => tx.token.create({ data }));
  return { id, token };
}
