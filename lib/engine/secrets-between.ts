import { findSecrets } from "@/lib/checks/secrets/find-secrets";
import { isAppError } from "@/lib/contracts/errors";
import type { SecretFinding } from "@/lib/contracts/intake";
import { type Vendor, vendorSchema } from "@/lib/contracts/words";
import { writtenFiles } from "@/lib/git/additions";
import type { Repository } from "@/lib/git/repository";
import { keyAsSecrets } from "@/lib/platform/redact";
import { loadProvider } from "./providers";

export interface SecretSearch {
  orgId: string;
  repository: Repository;
  projectSecrets: string[];
  /** The fingerprints that people have allowed. */
  allowed: string[];
}

/** The secrets in the lines that `to`, a commit or a tree, adds to `from`. */
export async function secretsBetween(
  { orgId, repository, ...rules }: SecretSearch,
  from: string,
  to: string,
): Promise<SecretFinding[]> {
  const [files, ...keys] = await Promise.all([
    writtenFiles(repository, from, to),
    ...vendorSchema.options.map((vendor) => keysOf(orgId, vendor)),
  ]);
  return findSecrets(files, { ...rules, ownKeys: keys.flat() });
}

async function keysOf(orgId: string, vendor: Vendor): Promise<string[]> {
  try {
    return keyAsSecrets((await loadProvider(orgId, vendor))?.apiKey ?? "");
  } catch (error) {
    // One vendor's key that can no longer be decrypted must not stop a run that uses another's.
    if (isAppError(error)) return [];
    throw error;
  }
}
