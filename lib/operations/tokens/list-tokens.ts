import type { TokenView } from "@/lib/contracts/accounts";
import type { Page, PageQuery } from "@/lib/contracts/paging";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import type { Actor } from "../access";
import { cutPage, newestFirst } from "../paging";
import { limitsOf } from "./limits";

/** Newest first. One that has expired stays until it is revoked. */
export async function listTokens(actor: Actor, page: PageQuery): Promise<Page<"tokens", TokenView>> {
  const rows = await acrossOrganisations((tx) =>
    tx.token.findMany(newestFirst("createdAt", page, { userId: actor.id })),
  );
  const { items, next } = cutPage(rows, page, ({ createdAt, id }) => [createdAt, id]);
  const tokens = items.map((row) => ({
    id: row.id,
    name: row.name,
    ...limitsOf({ ...row, orgId: row.onlyOrgId }),
    createdAt: row.createdAt.toISOString(),
    lastUsedAt: row.lastUsedAt?.toISOString() ?? null,
  }));
  return { tokens, next };
}
