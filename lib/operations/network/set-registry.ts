import { AppError } from "@/lib/contracts/errors";
import { MAX_PRIVATE_REGISTRIES, type NetworkView, type NewRegistry } from "@/lib/contracts/network";
import { sealRegistryToken } from "@/lib/engine/network";
import { refusePrivateLiteral } from "@/lib/platform/address-guard";
import { config } from "@/lib/platform/config";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";
import { type Actor, authorise } from "../access";
import { beginEditing } from "./editing";
import { readNetworkView } from "./network-view";

/** Calls nobody. Replaces the registry at the same address, which is only ever set together with its token. */
export async function setRegistry(actor: Actor, projectId: string, registry: NewRegistry): Promise<NetworkView> {
  const { orgId } = await authorise(actor, "project.change", "project", projectId);
  const url = acceptAddress(registry.url);
  const { scope = null, token } = registry;
  const data = { scope, sealedToken: sealRegistryToken(projectId, url, token), updatedAt: new Date() };

  return inOrganisation(orgId, async (tx) => {
    const { record } = await beginEditing(tx, actor, projectId);
    const others = await tx.privateRegistry.findMany({ where: { projectId, url: { not: url } } });
    if (others.length >= MAX_PRIVATE_REGISTRIES) {
      throw new AppError("too_large", `A project can have ${MAX_PRIVATE_REGISTRIES} private registries at most.`);
    }
    const rival = others.find((other) => scope && other.scope === scope);
    if (rival) throw new AppError("conflict", `${scope} already comes from ${rival.url}. Remove that registry first.`);

    await tx.privateRegistry.upsert({
      where: { orgId_projectId_url: { orgId, projectId, url } },
      create: { id: newId("registry"), orgId, projectId, url, ...data },
      update: data,
    });
    await record(`Set the token for ${url}${scope ? `, which serves ${scope}` : ""}`);
    return readNetworkView(tx, projectId);
  });
}

function acceptAddress(address: string): string {
  const { username, password, search, hash, protocol, hostname, origin, pathname } = new URL(address);
  if (username || password || search || hash) {
    throw new AppError(
      "invalid",
      "Give the address without a user name, a password or a query: every member can read it.",
    );
  }
  refusePrivateLiteral(hostname);
  if (protocol === "http:" && !config().privateHosts.includes(hostname)) {
    throw new AppError("invalid", "Give an https address. Over http, the token would cross the internet unencrypted.");
  }
  return origin + pathname.replace(/\/*$/, "/");
}
