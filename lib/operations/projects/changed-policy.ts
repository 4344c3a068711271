import { AppError } from "@/lib/contracts/errors";
import type { ApprovalPolicy } from "@/lib/contracts/projects";
import { policyOf } from "@/lib/engine/approvals";
import type { Project } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";

/** `change`, laid over the project's approval policy. */
export async function changedPolicy(
  tx: Transaction,
  project: Project,
  change: Partial<ApprovalPolicy>,
): Promise<ApprovalPolicy> {
  if (Array.isArray(change.from)) {
    const members = await tx.member.count({ where: { orgId: project.orgId, userId: { in: change.from } } });
    if (members < new Set(change.from).size) {
      throw new AppError("invalid", "approvals.from: Name only members of this organisation.");
    }
  }
  return { ...policyOf(project), ...change };
}
