import { GATEWAY_PORT } from "../session";
import type { Network } from "./network";
import { portOf, type Registries } from "./registries";

export const PROXY_PORT = 4142;
/** The model gateway and a project's own test servers are on the sandbox's loopback. */
export const LOOPBACK = ["localhost", "127.0.0.1", "::1"];

const FIRST_UNPRIVILEGED_PORT = 1024;

/** Tools go straight to loopback, so a server on the host's gets the same port on the sandbox's, where that is free. */
export function mirroredInside({ addresses, condaForge }: Registries, network: Network): URL[] {
  const isFree = (port: number): boolean =>
    port >= FIRST_UNPRIVILEGED_PORT && ![PROXY_PORT, GATEWAY_PORT].includes(port);
  const projects = [
    // Nothing says what an allowed host speaks, so its bytes are carried unread, as those of TLS are.
    ...network.hosts.filter((host) => !host.startsWith("*.")).map((host) => `https://${host}`),
    ...network.privateRegistries.map(({ url }) => url),
    ...(network.conda && condaForge ? [condaForge] : []),
  ];
  const mirrors = [...projects.map((address) => new URL(address)), ...addresses].filter(
    (url) => LOOPBACK.includes(url.hostname) && isFree(portOf(url)),
  );
  return [...new Map(mirrors.map((url) => [portOf(url), url])).values()];
}
