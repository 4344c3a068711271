import { lookup } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { Agent, buildConnector, type Dispatcher } from "undici";
import { AppError } from "@/lib/contracts/errors";
import { config } from "./config";
import { singleton } from "./singleton";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/** False for every special range, the IPv6 ones that wrap an IPv4 address included. */
export function isPublicAddress(address: string): boolean {
  if (!isIP(address)) return false;
  const parsed = ipaddr.parse(address);
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_IPV6));
}

/** One spelling per host: no brackets, capitals or final dot. */
function plainHost(hostname: string): string {
  return hostname.toLowerCase().replace(/^\[|\]$|\.$/g, "");
}

export function isLoopbackHost(hostname: string): boolean {
  const host = plainHost(hostname);
  return isIP(host) ? ipaddr.process(host).range() === "loopback" : /(^|\.)localhost$/.test(host);
}

function refuseUnlessListed(host: string): void {
  if (config().privateHosts.some((listed) => plainHost(listed) === host)) return;
  throw new AppError(
    "invalid",
    `${host} is not a public address. Whoever runs Proofline can allow it by listing it in PROOFLINE_PRIVATE_HOSTS.`,
  );
}

/** Refuses what is private on its face, and asks no resolver. Passing says nothing about where a name leads. */
export function refusePrivateLiteral(hostname: string): void {
  const host = plainHost(hostname);
  const isPrivate = isIP(host) ? !isPublicAddress(host) : isLoopbackHost(host);
  if (isPrivate) refuseUnlessListed(host);
}

/**
 * The host's addresses, if a tenant may reach all of them; an `AppError` if not, and the resolver's own error if the
 * name is unknown. Connect to these, never to the name again: a second answer may differ.
 */
export async function resolveAllowed(hostname: string): Promise<string[]> {
  refusePrivateLiteral(hostname);
  const host = plainHost(hostname);
  const addresses = (await lookup(host, { all: true })).map(({ address }) => address);
  if (!addresses.every(isPublicAddress)) refuseUnlessListed(host);
  return addresses;
}

/** For a socket's `lookup` option. Node skips that for an IP literal, so call `refusePrivateLiteral` as well. */
export const guardedLookup: LookupFunction = (hostname, options, callback) => {
  resolveAllowed(hostname).then(
    (addresses) => {
      const found = addresses.map((address) => ({ address, family: isIP(address) }));
      const [first] = found;
      if (first && !options.all) callback(null, first.address, first.family);
      else callback(null, found);
    },
    (error: Error) => callback(error, []),
  );
};

/** Checks every connection, a redirect's too. undici's `request` rejects with the refusal; `fetch` has it as `cause`. */
export const guardedDispatcher = singleton("guarded-dispatcher", (): Dispatcher => {
  const connect = buildConnector({ lookup: guardedLookup });
  return new Agent({
    connect(options, callback) {
      Promise.resolve(options.hostname)
        .then(refusePrivateLiteral)
        .then(() => connect(options, callback))
        .catch((error: Error) => callback(error, null));
    },
  });
});
