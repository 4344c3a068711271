import type { Transaction } from "@/lib/platform/database/transactions";

/** For someone who has just proved that the address is theirs: whoever got in before loses every way back. */
export async function reclaimAccount(tx: Transaction, userId: string, passwordHash: string | null): Promise<void> {
  await tx.user.update({
    where: { id: userId },
    data: { passwordHash, emailVerified: true, sessionVersion: { increment: 1 } },
  });
  await tx.token.deleteMany({ where: { userId } });
  await tx.invitation.deleteMany({ where: { invitedById: userId } });
}
