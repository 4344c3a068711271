import type { SecretFinding } from "@/lib/contracts/intake";
import { secretsBetween } from "@/lib/engine/secrets-between";
import type { Work } from "../work";

/** The secrets in the lines that `commit` adds to `head`, but for those that people have allowed. */
export function secretsAdded(work: Work, head: string, commit: string): Promise<SecretFinding[]> {
  const { lease, repository, project, state } = work;
  const rules = { projectSecrets: project.secrets, allowed: state.run.agenda.allowedSecrets };
  return secretsBetween({ orgId: lease.orgId, repository, ...rules }, head, commit);
}
