import { type NetworkChange, type NetworkView, PRESETS, presetSchema } from "@/lib/contracts/network";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { beginEditing } from "./editing";
import { readNetworkView } from "./network-view";

export async function changeNetwork(actor: Actor, id: string, { hosts, presets }: NetworkChange): Promise<NetworkView> {
  const { orgId } = await authorise(actor, "project.change", "project", id);
  return inOrganisation(orgId, async (tx) => {
    const { project, setHosts, recordChange } = await beginEditing(tx, actor, id);
    if (hosts) await setHosts(hosts);
    if (presets) {
      await tx.project.update({ where: { id }, data: { hostPresets: [...new Set(presets)] } });
      await recordChange(inWords(project.hostPresets), inWords(presets));
    }
    return readNetworkView(tx, id);
  });
}

function inWords(presets: string[]): string[] {
  return presetSchema.options.flatMap((name) => (presets.includes(name) ? `the preset ${PRESETS[name].label}` : []));
}
