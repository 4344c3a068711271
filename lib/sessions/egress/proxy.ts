import { once } from "node:events";
import {
  createServer,
  STATUS_CODES,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type ServerResponse,
} from "node:http";
import { pipeline, type Duplex } from "node:stream";
import { authorityOf, type Registries } from "./registries";
import { connectUpstream, requestUpstream, type Destination } from "./upstream";

const MAX_CONNECTIONS = 256;
const MAX_REPORTED_HOSTS = 20;
const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|upgrade)$/;

export interface EgressOptions {
  socket: string;
  registries: () => Promise<Registries>;
  onRefused?: (host: string) => void;
}

class Refusal extends Error {}

/** An HTTP proxy on a unix socket, which leads to the operator's package registries and nowhere else. */
export async function startEgressProxy(options: EgressOptions): Promise<{ close(): Promise<void> }> {
  const reported = new Set<string>();
  const clients = new Set<Duplex>();

  async function destinationOf(address: string): Promise<Destination> {
    if (!URL.canParse(address)) throw new Refusal("This is a proxy for package registries.");
    const url = new URL(address);
    const host = authorityOf(url);
    const { routes, certificates } = await options.registries();
    const proxy = routes.get(host);
    if (proxy !== undefined) return { url, proxy, certificates };
    if (!reported.has(host) && reported.size < MAX_REPORTED_HOSTS) {
      reported.add(host);
      options.onRefused?.(host);
    }
    throw new Refusal(`Proofline's sandbox can reach only package registries, and ${host} is not one of them.`);
  }

  const server = createServer((request, response) => {
    destinationOf(request.url?.startsWith("http://") ? request.url : "")
      .then((destination) => forward(destination, request, response))
      .catch((error: Error) => {
        const { status, reason, text } = explain(error);
        if (response.headersSent) response.destroy();
        else response.writeHead(status, reason, { "content-type": "text/plain" }).end(text);
      });
  });
  server.on("connect", (request, client, head) => {
    client.on("error", () => client.destroy());
    destinationOf(`https://${request.url}`)
      .then((destination) => tunnel(destination, client, head))
      .catch((error: Error) => {
        const { status, reason, text } = explain(error);
        client
          .resume()
          .end(`HTTP/1.1 ${status} ${reason}\r\ncontent-length: ${Buffer.byteLength(text)}\r\n\r\n${text}`);
      });
  });
  server.on("connection", (client) => clients.add(client.once("close", () => clients.delete(client))));
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen(options.socket), "listening");

  return {
    async close() {
      for (const client of clients) client.destroy();
      await once(server.close(), "close");
    },
  };
}

/** Most clients show only the status line of a failed tunnel, so a refusal's reason goes there too. */
function explain(error: Error): { status: number; reason: string | undefined; text: string } {
  if (error instanceof Refusal) return { status: 403, reason: error.message, text: `${error.message}\n` };
  return { status: 502, reason: STATUS_CODES[502], text: `The registry could not be reached: ${error.message}\n` };
}

async function forward(destination: Destination, request: IncomingMessage, response: ServerResponse): Promise<void> {
  // The client's own Host header could name another site on the same server.
  const headers = { ...endToEnd(request.headers), host: destination.url.host };
  const upstream = requestUpstream(destination, request.method ?? "GET", headers);
  response.once("close", () => upstream.destroy());
  const answered = once(upstream, "response") as Promise<[IncomingMessage]>;
  request.pipe(upstream.on("error", () => request.unpipe()));
  const [answer] = await answered;
  response.writeHead(answer.statusCode ?? 502, endToEnd(answer.headers));
  pipeline(answer, response, () => upstream.destroy());
}

async function tunnel(destination: Destination, client: Duplex, head: Buffer): Promise<void> {
  const upstream = await connectUpstream(destination);
  client.write("HTTP/1.1 200 OK\r\n\r\n");
  upstream.write(head);
  pipeline(client, upstream, () => upstream.end());
  pipeline(upstream, client, () => upstream.destroy());
}

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));
}
