import { type ApprovalPolicy, approvalPolicySchema, DEFAULT_APPROVAL_POLICY } from "@/lib/contracts/projects";
import { memberRoleSchema } from "@/lib/contracts/words";
import { eligibleApprovers } from "@/lib/core/checkpoints/votes";
import type { Settings } from "@/lib/core/state";
import type { Transaction } from "@/lib/platform/database/transactions";

export function policyOf(project: { approvals: unknown }): ApprovalPolicy {
  return approvalPolicySchema.parse(project.approvals ?? DEFAULT_APPROVAL_POLICY);
}

/** The project's approval policy, applied to the organisation's members as they are now. */
export async function approvalsFor(
  tx: Transaction,
  run: { orgId: string; startedById: string; project: { approvals: unknown } },
): Promise<Settings["approvals"]> {
  const policy = policyOf(run.project);
  const rows = await tx.member.findMany({ where: { orgId: run.orgId }, select: { userId: true, role: true } });
  const members = rows.map(({ userId, role }) => ({ id: userId, role: memberRoleSchema.parse(role) }));
  return { required: policy.required, eligible: eligibleApprovers(policy, members, run.startedById) };
}
