import { once } from "node:events";
import type { Server } from "node:net";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { EGRESS_SOCKET } from "../directory";
import type { Forward } from "../sandbox/driver";
import type { SessionFile } from "../session";
import { createAuthority } from "./authority";
import { egressGuard } from "./guard";
import { type Network, REGISTRIES_ONLY } from "./network";
import { mirroredInside, PROXY_PORT } from "./ports";
import { portOf, type Registries } from "./registries";
import { egressServers } from "./servers";
import { homeFiles, type LaunchSettings, launchSettings } from "./session-settings";

const MAX_CONNECTIONS = 256;
const MAX_REPORTED_HOSTS = 100;

interface EgressOptions {
  /** Where its sockets go. */
  folder: string;
  registries: () => Promise<Registries>;
  network?: Network;
}

export interface EgressProxy {
  /** What a sandbox needs to find the proxy, and any mirror on the host's loopback. Call it for each launch. */
  forLaunch(): Promise<LaunchSettings & { forwards: Forward[] }>;
  /** The settings that pnpm, Yarn and Bun read only from the home. */
  homeFiles(): Promise<SessionFile[]>;
  close(): Promise<void>;
}

/** An HTTP proxy on a unix socket, which leads to the operator's registries and the project's hosts, and nowhere else. */
export async function startEgressProxy({ folder, registries, ...options }: EgressOptions): Promise<EgressProxy> {
  const given = options.network ?? REGISTRIES_ONLY;
  const reported = new Set<string>();
  const network: Network = {
    ...given,
    onDenied(denial) {
      if (reported.has(denial.host) || reported.size >= MAX_REPORTED_HOSTS) return;
      reported.add(denial.host);
      given.onDenied(denial);
    },
  };
  const needsAuthority = network.privateRegistries.some(({ url }) => url.startsWith("https:"));
  const authority = needsAuthority ? await createAuthority() : null;
  const servers = await egressServers(egressGuard(registries, network), network, authority);
  const listening: Server[] = [];
  const clients = new Set<Duplex>();
  let closed = false;

  async function listen(server: Server, name: string, port: number): Promise<Forward> {
    if (closed) throw new Error("The session is closed.");
    const socket = join(folder, name);
    server.maxConnections = MAX_CONNECTIONS;
    server.on("connection", (client) => {
      clients.add(client.on("error", () => client.destroy()).once("close", () => clients.delete(client)));
    });
    listening.push(server);
    await once(server.listen(socket), "listening");
    return { port, socket };
  }

  const proxy = await listen(servers.proxy, EGRESS_SOCKET, PROXY_PORT);
  async function prepare(): ReturnType<EgressProxy["forLaunch"]> {
    const found = await registries();
    const mirrors = mirroredInside(found, network).map((url) =>
      listen(servers.mirror(url), `${portOf(url)}.sock`, portOf(url)),
    );
    return { forwards: [proxy, ...(await Promise.all(mirrors))], ...launchSettings(found, network, authority) };
  }

  let prepared: ReturnType<typeof prepare> | undefined;
  return {
    forLaunch() {
      reported.clear();
      return (prepared ??= prepare());
    },
    homeFiles: async () => homeFiles(await registries(), network),
    async close() {
      closed = true;
      for (const client of clients) client.destroy();
      servers.closeUpstream();
      await Promise.all(listening.map((server) => once(server.close(), "close")));
    },
  };
}
