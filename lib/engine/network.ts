import { PRESETS, presetSchema } from "@/lib/contracts/network";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { openSecret, sealSecret } from "@/lib/platform/secrets";

interface ProjectNetwork {
  /** Those of its presets included. */
  hosts: string[];
  /** `token` is null if it can no longer be decrypted. The registry then answers 401, which asks an admin for another. */
  privateRegistries: { url: string; scope: string | null; token: string | null }[];
}

/** Bound to its address, so that it cannot be sent to another. */
export function sealRegistryToken(projectId: string, url: string, token: string): string {
  return sealSecret(token, [projectId, url]);
}

/** The only way to a stored token. */
export async function loadNetwork(orgId: string, projectId: string): Promise<ProjectNetwork> {
  const project = await inOrganisation(orgId, (tx) =>
    tx.project.findUnique({
      where: { id: projectId },
      select: { allowedHosts: true, hostPresets: true, privateRegistries: true },
    }),
  );
  const { allowedHosts = [], hostPresets = [], privateRegistries = [] } = project ?? {};
  return {
    hosts: [...allowedHosts, ...hostPresets.flatMap((preset) => PRESETS[presetSchema.parse(preset)].hosts)],
    privateRegistries: privateRegistries.map(({ url, scope, sealedToken }) => ({
      url,
      scope,
      token: openSecret(sealedToken, [projectId, url]),
    })),
  };
}
