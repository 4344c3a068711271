import type { Denial } from "@/lib/contracts/network";

const WEB_PORTS = ["", "80", "443"];

/** As people write it, and as it is allowed. */
export function hostOf({ hostname, port }: URL): string {
  return WEB_PORTS.includes(port) ? hostname : `${hostname}:${port}`;
}

/** One spelling for each entry of a project's list, so that it can be compared with `hostOf` an address. */
export function plainEntry(entry: string): string {
  const wildcard = entry.startsWith("*.") ? "*." : "";
  return wildcard + hostOf(new URL(`http://${entry.slice(wildcard.length)}`));
}

export function isAllowed(host: string, entries: readonly string[]): boolean {
  return entries.some((entry) => (entry.startsWith("*.") ? host.endsWith(entry.slice(1)) : host === entry));
}

export function describeDenial({ host, cause }: Denial): string {
  switch (cause) {
    case "not_allowed":
      return `The sandbox was refused a connection to ${host}, which the project does not allow.`;
    case "private":
      return `The sandbox was refused a connection to ${host}, which is a private address.`;
    case "token":
      return `The sandbox got 401 from ${host}, which wants a valid token.`;
  }
}
