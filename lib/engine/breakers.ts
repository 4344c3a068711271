import type { Vendor } from "@/lib/contracts/words";
import type { Breaker, ProviderTrouble } from "@/lib/core/phase";
import { tripBreaker } from "@/lib/core/recovery/breaker";
import { storable } from "@/lib/core/text";
import { Prisma } from "@/lib/platform/database/generated/client";
import { inOrganisation } from "@/lib/platform/database/transactions";

/** One key. What a session learns about it must not touch a key that has replaced it since. */
interface StoredKey {
  orgId: string;
  vendor: Vendor;
  updatedAt: Date;
}

/** Only this file writes the column. */
export function toBreaker({ breaker }: { breaker: Prisma.JsonValue }): Breaker | null {
  return breaker as Breaker | null;
}

export async function readBreaker(
  orgId: string,
  vendor: Vendor,
): Promise<{ key: StoredKey; breaker: Breaker | null } | null> {
  const row = await inOrganisation(orgId, (tx) =>
    tx.provider.findUnique({ where: { orgId_vendor: { orgId, vendor } }, select: { breaker: true, updatedAt: true } }),
  );
  return row && { key: { orgId, vendor, updatedAt: row.updatedAt }, breaker: toBreaker(row) };
}

export async function openBreaker(key: StoredKey, trouble: ProviderTrouble): Promise<void> {
  await inOrganisation(key.orgId, async (tx) => {
    const [row] = await tx.$queryRaw<{ breaker: Prisma.JsonValue }[]>`
      SELECT breaker FROM "Provider" WHERE "orgId" = ${key.orgId} AND vendor = ${key.vendor} FOR NO KEY UPDATE`;
    if (!row) return;
    const breaker = storable(tripBreaker(toBreaker(row), trouble, Date.now()));
    await tx.provider.updateMany({ where: key, data: { breaker: { ...breaker } } });
  });
}

export async function closeBreaker(key: StoredKey): Promise<void> {
  await inOrganisation(key.orgId, (tx) => tx.provider.updateMany({ where: key, data: { breaker: Prisma.DbNull } }));
}
