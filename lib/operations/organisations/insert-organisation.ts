import type { Transaction } from "@/lib/platform/database/transactions";

/** `tx` must already be inside the new organisation, or span them all. */
export async function insertOrganisation(
  tx: Transaction,
  { id, name, ownerId }: { id: string; name: string; ownerId: string },
): Promise<void> {
  await tx.organisation.create({ data: { id, name, members: { create: { userId: ownerId, role: "owner" } } } });
}
