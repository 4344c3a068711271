import type { NetworkView } from "@/lib/contracts/network";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { readNetworkView } from "./network-view";

export async function getNetwork(actor: Actor, projectId: string): Promise<NetworkView> {
  const { orgId } = await authorise(actor, "read", "project", projectId);
  return inOrganisation(orgId, (tx) => readNetworkView(tx, projectId));
}
