import type { TokenView } from "@/lib/contracts/accounts";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import type { Actor } from "../access";

export async function listTokens(actor: Actor): Promise<TokenView[]> {
  const tokens = await acrossOrganisations((tx) =>
    tx.token.findMany({ where: { userId: actor.id }, orderBy: { createdAt: "desc" } }),
  );
  return tokens.map(({ id, name, createdAt, lastUsedAt }) => ({
    id,
    name,
    createdAt: createdAt.toISOString(),
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
  }));
}
