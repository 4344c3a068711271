import http, { type RequestListener } from "node:http";
import https from "node:https";
import net from "node:net";
import type { Duplex } from "node:stream";
import type { Authority } from "./authority";
import { type Guard, Refusal } from "./guard";
import type { Network } from "./network";
import { askRegistry } from "./private-registries";
import { authorityOf } from "./registries";
import { askUpstream, connectUpstream, endpoint, passBack, secureAgent, splice } from "./upstream";

interface EgressServers {
  proxy: net.Server;
  /** Stands in for a server on the host's loopback, for clients that never use a proxy there. */
  mirror(url: URL): net.Server;
  closeUpstream(): void;
}

/** TLS passes unread, except to a private registry: that ends here, so that its token can be added. */
export async function egressServers(
  guard: Guard,
  network: Network,
  authority: Authority | null,
): Promise<EgressServers> {
  const agents = new Map<string, https.Agent>();
  const standIns = new Map<string, net.Server>();

  /** `origin` is null where each request names its own. */
  function requestsTo(origin: string | null): RequestListener {
    return async (request, response) => {
      try {
        const url = addressOf(origin, request.url ?? "");
        const to = await guard(url);
        if (url.protocol === "https:" && !agents.has(url.host)) agents.set(url.host, secureAgent(to));
        const agent = url.protocol === "https:" ? agents.get(url.host) : undefined;
        if (standIns.has(authorityOf(url))) await askRegistry(network, { ...to, agent }, request, response);
        else passBack(await askUpstream(to, request, response), response);
      } catch (error) {
        const { status, reason } = explain(error);
        if (response.headersSent) response.destroy();
        else response.writeHead(status, reason, { "content-type": "text/plain" }).end(`${reason}\n`);
      }
    };
  }

  for (const url of network.privateRegistries.map((registry) => new URL(registry.url))) {
    const identity = url.protocol === "https:" && (await authority?.issue(endpoint(url).host));
    const listener = requestsTo(url.origin);
    standIns.set(authorityOf(url), identity ? https.createServer(identity, listener) : http.createServer(listener));
  }

  /** Resolves once the way is open, with what joins a client to it. */
  async function openTunnel(url: URL): Promise<(client: Duplex) => void> {
    const to = await guard(url);
    const standIn = standIns.get(authorityOf(url));
    if (standIn) return (client) => standIn.emit("connection", client);
    const upstream = await connectUpstream(to);
    return (client) => splice(client, upstream);
  }

  const proxy = http.createServer(requestsTo(null)).on("connect", async (request, client, head) => {
    try {
      const join = await openTunnel(addressOf(`https://${request.url}`, "/"));
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      client.unshift(head);
      join(client);
    } catch (error) {
      const { status, reason } = explain(error);
      client.resume().end(`HTTP/1.1 ${status} ${reason}\r\ncontent-length: 0\r\n\r\n`);
    }
  });

  return {
    proxy,
    mirror(url) {
      if (url.protocol === "http:") return http.createServer(requestsTo(url.origin));
      return net.createServer((client) => {
        openTunnel(url).then(
          (join) => join(client),
          () => client.destroy(),
        );
      });
    },
    closeUpstream: () => agents.forEach((agent) => agent.destroy()),
  };
}

function addressOf(origin: string | null, target: string): URL {
  const address = (origin ?? "") + target;
  if (target.startsWith(origin ? "/" : "http://") && URL.canParse(address)) return new URL(address);
  throw new Refusal("This is a proxy. It takes CONNECT, and requests for whole http addresses.");
}

/** The reason goes into the status line, which is all that most clients show. */
function explain(error: unknown): { status: number; reason: string } {
  const message = (error as Error).message.replace(/[^ -~]+/g, " ").slice(0, 400);
  if (error instanceof Refusal) return { status: 403, reason: message };
  return { status: 502, reason: `The host could not be reached: ${message}` };
}
