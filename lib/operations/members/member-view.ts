import type { MemberView } from "@/lib/contracts/members";
import { memberRoleSchema } from "@/lib/contracts/words";
import type { Prisma } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";

/** In the order in which they joined. */
export async function readMembers(
  tx: Transaction,
  orgId: string,
  only?: Prisma.MemberWhereInput,
  take?: number,
): Promise<MemberView[]> {
  const members = await tx.member.findMany({
    where: { ...only, orgId },
    include: { user: { select: { id: true, name: true, email: true } } },
    orderBy: [{ createdAt: "asc" }, { userId: "asc" }],
    take,
  });
  return members.map(({ user, role, createdAt }) => ({
    ...user,
    role: memberRoleSchema.parse(role),
    joinedAt: createdAt.toISOString(),
  }));
}
