import { AppError } from "@/lib/contracts/errors";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import type { Actor } from "../access";
import { hashToken } from "./token-secret";

/** A script that polls should not cost a write each time. */
const LAST_USE_PRECISION_MS = 60_000;

export function identifyByToken(token: string): Promise<Actor> {
  return acrossOrganisations(async (tx) => {
    const found = await tx.token.findUnique({
      where: { hash: hashToken(token) },
      include: { user: { select: { id: true, name: true } } },
    });
    if (!found) throw new AppError("unauthenticated", "That is not a personal token, or it has been deleted.");

    const now = new Date();
    const { id, onlyOrgId: orgId, readOnly, expiresAt } = found;
    if (expiresAt && expiresAt <= now) {
      throw new AppError("unauthenticated", `This token expired at ${expiresAt.toISOString()}. Make a new one.`);
    }
    if (!found.lastUsedAt || now.getTime() - found.lastUsedAt.getTime() > LAST_USE_PRECISION_MS) {
      await tx.token.updateMany({ where: { id }, data: { lastUsedAt: now } });
    }
    return { ...found.user, token: { id, orgId, readOnly, expiresAt } };
  });
}
