import { findSecrets } from "@/lib/checks/secrets/find-secrets";
import { isAppError } from "@/lib/contracts/errors";
import type { SecretFinding } from "@/lib/contracts/intake";
import { type Vendor, vendorSchema } from "@/lib/contracts/words";
import { loadProvider } from "@/lib/engine/providers";
import { writtenFiles } from "@/lib/git/additions";
import { keyAsSecrets } from "@/lib/platform/redact";
import type { Work } from "../work";

/** The secrets in the lines that `commit` adds to `head`, but for those that people have allowed. */
export async function secretsAdded(work: Work, head: string, commit: string): Promise<SecretFinding[]> {
  const [files, ...keys] = await Promise.all([
    writtenFiles(work.repository, head, commit),
    ...vendorSchema.options.map((vendor) => keysOf(work, vendor)),
  ]);
  return findSecrets(files, {
    ownKeys: keys.flat(),
    projectSecrets: work.project.secrets,
    allowed: work.state.run.agenda.allowedSecrets,
  });
}

async function keysOf({ lease }: Work, vendor: Vendor): Promise<string[]> {
  try {
    return keyAsSecrets((await loadProvider(lease.orgId, vendor))?.apiKey ?? "");
  } catch (error) {
    // One vendor's key that can no longer be decrypted must not stop a run that uses another's.
    if (isAppError(error)) return [];
    throw error;
  }
}
