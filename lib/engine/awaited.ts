import { memberRoleSchema } from "@/lib/contracts/words";
import { awaitedAt } from "@/lib/core/checkpoints/awaited";
import type { Checkpoint, Person } from "@/lib/core/state";
import type { Transaction } from "@/lib/platform/database/transactions";
import { approvalsFor } from "./approvals";

/** Whom an open checkpoint of the run waits for, by the members and the policy as they are now. */
export async function awaitedPeople(
  tx: Transaction,
  run: Parameters<typeof approvalsFor>[1],
  checkpoint: Checkpoint,
): Promise<Person[]> {
  const { eligible } = await approvalsFor(tx, run);
  const rows = await tx.member.findMany({
    where: { orgId: run.orgId },
    select: { role: true, user: { select: { id: true, name: true } } },
    orderBy: { createdAt: "asc" },
  });
  const members = rows.map(({ role, user }) => ({ ...user, role: memberRoleSchema.parse(role) }));
  return awaitedAt(checkpoint, members, eligible).map(({ id, name }) => ({ id, name }));
}
