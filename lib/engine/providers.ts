import { AppError } from "@/lib/contracts/errors";
import { type ModelChoices, modelChoicesSchema } from "@/lib/contracts/organisations";
import { type Vendor, VENDOR_NAMES } from "@/lib/contracts/words";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { openSecret, sealSecret } from "@/lib/platform/secrets";

export interface Provider {
  vendor: Vendor;
  apiKey: string;
  /** Without a trailing slash. Null: the vendor's own. */
  baseUrl: string | null;
  models: ModelChoices;
}

export function sealProviderKey(orgId: string, vendor: Vendor, apiKey: string): string {
  return sealSecret(apiKey, [orgId, vendor]);
}

/** The only way to a stored key. Null if there is none; an `AppError` if it can no longer be decrypted. */
export async function loadProvider(orgId: string, vendor: Vendor): Promise<Provider | null> {
  const row = await inOrganisation(orgId, (tx) =>
    tx.provider.findUnique({ where: { orgId_vendor: { orgId, vendor } } }),
  );
  if (!row) return null;

  const apiKey = openSecret(row.sealedKey, [orgId, vendor]);
  if (apiKey === null) {
    throw new AppError(
      "conflict",
      `The ${VENDOR_NAMES[vendor]} key cannot be decrypted with this PROOFLINE_ENCRYPTION_KEY. An admin must add it again.`,
    );
  }
  return { vendor, apiKey, baseUrl: row.baseUrl, models: modelChoicesSchema.parse(row.models) };
}
