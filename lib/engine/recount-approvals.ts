import { applyToWaitingRuns } from "./apply-to-waiting";

/** After a change of members, roles or a policy has been committed. */
export function recountApprovals(orgId: string, projectId?: string): Promise<void> {
  return applyToWaitingRuns(orgId, { type: "approvals.recount" }, projectId);
}
