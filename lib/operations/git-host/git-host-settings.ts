import { AppError } from "@/lib/contracts/errors";
import { type GitHostView, gitHostViewSchema } from "@/lib/contracts/git-host";
import { DEFAULT_BUDGET_USD } from "@/lib/contracts/runs";
import { type HostedProject, hostKindOf } from "@/lib/engine/git-host/connection";
import { config } from "@/lib/platform/config";
import type { GitHost } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";
import type { SecretOwner } from "@/lib/platform/secrets";

const DEFAULTS = { pullRequests: "on_request", autonomy: "standard", budgetUsd: DEFAULT_BUDGET_USD };

export const hostWebhookUrl = (projectId: string): string => `${config().url}/hooks/${projectId}`;

export const hostSecretOwner = (orgId: string, projectId: string): SecretOwner => [
  orgId,
  projectId,
  "git-host-webhook",
];

export function gitHostView(project: HostedProject): GitHostView {
  const { pullRequests, autonomy, budgetUsd } = project.gitHost ?? DEFAULTS;
  const startsAs = project.gitHost?.starterName ?? null;
  return gitHostViewSchema.parse({
    kind: hostKindOf(project),
    pullRequests,
    labelledRuns: { autonomy, budgetUsd },
    webhook: startsAs === null ? null : { url: hostWebhookUrl(project.id), startsAs },
  });
}

/** `project` is as it was when its host was asked, which cannot be done within a transaction. */
export async function saveGitHost(
  tx: Transaction,
  { id: projectId, orgId, importUrl }: HostedProject,
  change: Pick<GitHost, "kind"> & Partial<Omit<GitHost, "orgId" | "projectId">>,
): Promise<GitHost> {
  const { count } = await tx.project.updateMany({ where: { id: projectId, importUrl }, data: { importUrl } });
  if (count === 0) throw new AppError("conflict", "The project was given another upstream meanwhile. Try again.");
  const gitHost = { orgId, projectId, kind: change.kind, ...DEFAULTS };
  await tx.gitHost.createMany({ data: gitHost, skipDuplicates: true });
  return tx.gitHost.update({ where: { projectId }, data: change });
}
