import type { MemberView } from "@/lib/contracts/members";
import { approvalPolicySchema, DEFAULT_APPROVAL_POLICY } from "@/lib/contracts/projects";
import { ENDED_STATUSES } from "@/lib/contracts/words";
import { eligibleApprovers } from "@/lib/core/checkpoints/votes";
import { counted } from "@/lib/core/text";
import { queueNotice } from "@/lib/engine/notices";
import type { Transaction } from "@/lib/platform/database/transactions";

/** A starter who could not have approved anyway, which is the best case for a run that is yet to start. */
const NO_APPROVER = "";

/** Tells the owners of each project whose policy could be met by the members `before`, and cannot by those `after`. */
export async function tellOfUnmetPolicies(
  tx: Transaction,
  orgId: string,
  before: MemberView[],
  after: MemberView[],
): Promise<void> {
  const unfinished = {
    where: { OR: [{ status: { notIn: [...ENDED_STATUSES] } }, { checkpoints: { some: { status: "open" } } }] },
    select: { startedById: true },
  };
  const projects = await tx.project.findMany({ where: { orgId, demo: false }, include: { runs: unfinished } });

  for (const { id, name, approvals, runs } of projects) {
    const policy = approvalPolicySchema.parse(approvals ?? DEFAULT_APPROVAL_POLICY);
    const meet = (members: MemberView[], starter: string) =>
      eligibleApprovers(policy, members, starter).length >= policy.required;
    const starters = [NO_APPROVER, ...runs.map(({ startedById }) => startedById)];
    if (!starters.some((starter) => meet(before, starter) && !meet(after, starter))) continue;

    await queueNotice(tx, {
      orgId,
      kind: "policy",
      userIds: after.filter(({ role }) => role === "owner").map((owner) => owner.id),
      subject: `The approval policy of ${name} can no longer be met`,
      text:
        `It asks for ${counted(policy.required, "approval")}, and after a change of members too few people may approve. ` +
        "Runs will wait until you change the policy, or more people may approve.",
      path: `/projects/${id}/settings`,
    });
  }
}
