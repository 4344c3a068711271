import { isAppError } from "@/lib/contracts/errors";
import { allowedHostSchema, type Denial } from "@/lib/contracts/network";
import { hostOf, isAllowed } from "@/lib/core/network/hosts";
import { guardedLookup, isLoopbackHost, refusePrivateLiteral, resolveAllowed } from "@/lib/platform/address-guard";
import { config } from "@/lib/platform/config";
import type { Network } from "./network";
import { authorityOf, portOf, type Registries } from "./registries";
import type { Destination } from "./upstream";

/** Its message is for the client. */
export class Refusal extends Error {}

/** Rejects with a `Refusal` for an address that the session may not reach. */
export type Guard = (url: URL) => Promise<Destination>;

/** The operator's own registries are trusted. Whatever a project adds passes the address guard. */
export function egressGuard(operator: () => Promise<Registries>, network: Network): Guard {
  const privateRegistries = network.privateRegistries.map(({ url }) => authorityOf(new URL(url)));

  function refuse(denial: Denial, reason: string): never {
    network.onDenied(denial);
    throw new Refusal(reason);
  }

  return async (url) => {
    const { routes, proxyTo, condaForge, certificates } = await operator();
    const authority = authorityOf(url);
    const route = routes.get(authority);
    if (route !== undefined) return { url, proxy: route, certificates };
    const destination = { url, proxy: proxyTo(url), certificates };
    if (network.conda && condaForge && authorityOf(new URL(condaForge)) === authority) return destination;

    const host = hostOf(url);
    // A refused host is offered to an admin as it is, so it must never read as a pattern.
    if (host.includes("*") || !allowedHostSchema.safeParse(host).success) throw new Refusal("That is no host's name.");
    if (isOurService(url)) refuse({ host, cause: "private" }, `No sandbox can reach ${host}.`);
    const isListed = privateRegistries.includes(authority) || isAllowed(host, network.hosts);
    try {
      // A name that is not allowed is never looked up: the question alone would carry data out.
      if (isListed) await resolveAllowed(url.hostname);
      else refusePrivateLiteral(url.hostname);
    } catch (error) {
      if (!isAppError(error)) throw error;
      refuse({ host, cause: "private" }, error.message);
    }
    if (isListed) return { ...destination, lookup: guardedLookup };
    refuse(
      { host, cause: "not_allowed" },
      `Proofline's sandbox reaches only allowed hosts, and ${host} is not one of them.`,
    );
  };
}

/** The operator lists private hosts whole, and one of them may also hold the database or the queue. */
function isOurService(url: URL): boolean {
  const services = [
    { address: config().databaseUrl, usualPort: 5432 },
    { address: config().redisUrl, usualPort: 6379 },
  ];
  return services.some(({ address, usualPort }) => {
    if (!URL.canParse(address)) return false;
    const { hostname, port } = new URL(address);
    const isSameHost = hostname === url.hostname || [hostname, url.hostname].every(isLoopbackHost);
    return isSameHost && Number(port || usualPort) === portOf(url);
  });
}
