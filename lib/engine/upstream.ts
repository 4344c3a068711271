import { AppError } from "@/lib/contracts/errors";
import type { Upstream } from "@/lib/git/remote";
import type { Project } from "@/lib/platform/database/generated/client";
import { openSecret, sealSecret } from "@/lib/platform/secrets";

type Columns = Pick<Project, "importUrl" | "sealedImportToken">;
type Owner = Pick<Project, "orgId" | "id">;

/** The address is part of the seal, so a token never opens for another one. */
export function upstreamColumns({ orgId, id }: Owner, upstream: Upstream | null): Columns {
  return {
    importUrl: upstream?.url ?? null,
    sealedImportToken: upstream?.token ? sealSecret(upstream.token, [orgId, id, upstream.url]) : null,
  };
}

export function upstreamOf({ orgId, id, importUrl: url, sealedImportToken: sealed }: Owner & Columns): Upstream | null {
  if (url === null) return null;
  const token = sealed && openSecret(sealed, [orgId, id, url]);
  if (sealed && !token)
    throw new AppError(
      "conflict",
      "The repository's token cannot be decrypted with this PROOFLINE_ENCRYPTION_KEY. An admin must add it again.",
    );
  return { url, token };
}
