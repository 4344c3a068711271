import { once } from "node:events";
import http, { type IncomingMessage, type ServerResponse } from "node:http";
import net from "node:net";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { EGRESS_SOCKET } from "../directory";
import type { Forward } from "../sandbox/driver";
import { authorityOf, portOf, type Registries } from "./registries";
import { mirroredInside, PROXY_PORT } from "./session-settings";
import { connectUpstream, forwardRequest, splice, type Destination } from "./upstream";

const MAX_CONNECTIONS = 256;
const MAX_REPORTED_HOSTS = 20;

export interface EgressOptions {
  /** Where its sockets go. */
  folder: string;
  registries: () => Promise<Registries>;
  onRefused?: (host: string) => void;
}

export interface EgressProxy {
  /** The ports at which a sandbox finds the proxy, and any mirror on the host's loopback. */
  forwards(): Promise<Forward[]>;
  close(): Promise<void>;
}

type Guard = (address: string) => Promise<Destination>;

class Refusal extends Error {}

/** An HTTP proxy on a unix socket, which leads to the operator's package registries and nowhere else. */
export async function startEgressProxy(options: EgressOptions): Promise<EgressProxy> {
  const guard = registryGuard(options);
  const servers: net.Server[] = [];
  const clients = new Set<Duplex>();
  let closed = false;

  async function listen(server: net.Server, name: string, port: number): Promise<Forward> {
    if (closed) throw new Error("The session is closed.");
    const socket = join(options.folder, name);
    server.maxConnections = MAX_CONNECTIONS;
    server.on("connection", (client) => {
      clients.add(client.on("error", () => client.destroy()).once("close", () => clients.delete(client)));
    });
    servers.push(server);
    await once(server.listen(socket), "listening");
    return { port, socket };
  }

  async function listenForMirrors(): Promise<Forward[]> {
    const mirrors = mirroredInside(await options.registries());
    return Promise.all(mirrors.map((url) => listen(mirrorServer(guard, url), `${portOf(url)}.sock`, portOf(url))));
  }

  const proxy = await listen(proxyServer(guard), EGRESS_SOCKET, PROXY_PORT);
  let mirrors: Promise<Forward[]> | undefined;
  return {
    forwards: async () => [proxy, ...(await (mirrors ??= listenForMirrors()))],
    async close() {
      closed = true;
      for (const client of clients) client.destroy();
      await Promise.all(servers.map((server) => once(server.close(), "close")));
    },
  };
}

function registryGuard({ registries, onRefused }: EgressOptions): Guard {
  const reported = new Set<string>();
  return async (address) => {
    if (!URL.canParse(address)) throw new Refusal("This is a proxy for package registries.");
    const url = new URL(address);
    const host = authorityOf(url);
    const { routes, certificates } = await registries();
    const proxy = routes.get(host);
    if (proxy !== undefined) return { url, proxy, certificates };
    if (!reported.has(host) && reported.size < MAX_REPORTED_HOSTS) {
      reported.add(host);
      onRefused?.(host);
    }
    throw new Refusal(`Proofline's sandbox can reach only package registries, and ${host} is not one of them.`);
  };
}

function proxyServer(guard: Guard): net.Server {
  return http.createServer(plainRequests(guard, "")).on("connect", async (request, client, head) => {
    try {
      const upstream = await connectUpstream(await guard(`https://${request.url}`));
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      upstream.write(head);
      splice(client, upstream);
    } catch (error) {
      const { status, reason } = explain(error);
      client.resume().end(`HTTP/1.1 ${status} ${reason}\r\ncontent-length: 0\r\n\r\n`);
    }
  });
}

/** Stands in for the mirror itself, for clients that never use a proxy for loopback. */
function mirrorServer(guard: Guard, mirror: URL): net.Server {
  if (mirror.protocol === "http:") return http.createServer(plainRequests(guard, mirror.origin));
  return net.createServer((client) => {
    guard(mirror.origin)
      .then(connectUpstream)
      .then((upstream) => splice(client, upstream))
      .catch(() => client.destroy());
  });
}

function plainRequests(guard: Guard, origin: string): (request: IncomingMessage, response: ServerResponse) => void {
  return async (request, response) => {
    const address = origin + request.url;
    try {
      await forwardRequest(await guard(address.startsWith("http://") ? address : ""), request, response);
    } catch (error) {
      const { status, reason } = explain(error);
      if (response.headersSent) response.destroy();
      else response.writeHead(status, reason, { "content-type": "text/plain" }).end(`${reason}\n`);
    }
  };
}

/** The reason goes into the status line, which is all that most clients show. */
function explain(error: unknown): { status: number; reason: string } {
  const message = (error as Error).message.replace(/[^ -~]+/g, " ").slice(0, 400);
  if (error instanceof Refusal) return { status: 403, reason: message };
  return { status: 502, reason: `The registry could not be reached: ${message}` };
}
