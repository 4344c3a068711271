import { type NetworkView, presetSchema } from "@/lib/contracts/network";
import type { Transaction } from "@/lib/platform/database/transactions";

export async function readNetworkView(tx: Transaction, projectId: string): Promise<NetworkView> {
  const { allowedHosts, hostPresets, privateRegistries } = await tx.project.findUniqueOrThrow({
    where: { id: projectId },
    include: { privateRegistries: { orderBy: { url: "asc" } } },
  });
  return {
    hosts: allowedHosts,
    presets: presetSchema.array().parse(hostPresets),
    registries: privateRegistries.map(({ id, url, scope, updatedAt }) => ({
      id,
      url,
      scope,
      updatedAt: updatedAt.toISOString(),
    })),
  };
}
