import { once } from "node:events";
import http, {
  type ClientRequest,
  type IncomingMessage,
  type IncomingHttpHeaders,
  type OutgoingHttpHeaders,
  type ServerResponse,
} from "node:http";
import https from "node:https";
import { connect, isIP, type LookupFunction, type Socket } from "node:net";
import { pipeline, type Duplex } from "node:stream";
import tls from "node:tls";
import { authorityOf, portOf } from "./registries";

const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|upgrade)$/;

/** An allowed address, and how to get there. */
export interface Destination {
  url: URL;
  proxy: URL | null;
  /** For a proxy that is itself reached over TLS, and for a private registry. */
  certificates: string;
  /** Checks the address of a direct connection as it is made. */
  lookup?: LookupFunction;
  /** Carries requests to an https address. */
  agent?: https.Agent;
}

export function endpoint(url: URL): { host: string; port: number } {
  return { host: url.hostname.replace(/^\[|\]$/g, ""), port: portOf(url) };
}

/** Passes one request on, with `added` in place of the client's own headers of those names. */
export async function askUpstream(
  to: Destination,
  request: IncomingMessage,
  response: ServerResponse,
  added: OutgoingHttpHeaders = {},
): Promise<IncomingMessage> {
  const { url, agent } = to;
  const { method = "GET" } = request;
  // The client's own Host header could name another site on the same server.
  const headers = { ...endToEnd(request.headers), ...added, host: url.host };
  const upstream = agent
    ? https.request({ ...endpoint(url), method, path: url.pathname + url.search, headers, agent })
    : requestUpstream(to, method, headers);
  response.once("close", () => upstream.destroy());
  request.pipe(upstream.on("error", () => request.unpipe()));
  const [answer] = (await once(upstream, "response")) as [IncomingMessage];
  return answer;
}

export function passBack(answer: IncomingMessage, response: ServerResponse): void {
  response.writeHead(answer.statusCode ?? 502, endToEnd(answer.headers));
  pipeline(answer, response, () => answer.destroy());
}

/** Keeps TLS connections to one destination, made the same way as any other to it. */
export function secureAgent(to: Destination): https.Agent {
  const { host } = endpoint(to.url);
  const identity = { host, servername: isIP(host) ? "" : host };
  const secureContext = tls.createSecureContext({ ca: to.certificates });
  return Object.assign(new https.Agent({ keepAlive: true }), {
    createConnection(_options: unknown, done: (error: Error | null, socket?: Duplex) => void): undefined {
      connectUpstream(to).then((socket) => done(null, tls.connect({ socket, ...identity, secureContext })), done);
    },
  });
}

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));
}

function requestUpstream(to: Destination, method: string, headers: OutgoingHttpHeaders): ClientRequest {
  const { url, proxy } = to;
  const path = method === "CONNECT" ? authorityOf(url) : (proxy ? url.origin : "") + url.pathname + url.search;
  const options = { ...endpoint(proxy ?? url), method, path, headers: { ...headers, ...credentials(proxy) } };
  if (!proxy) return http.request({ ...options, lookup: to.lookup });
  if (proxy.protocol !== "https:") return http.request(options);
  // Node would otherwise expect the certificate of the Host header's name.
  return https.request({ ...options, ca: to.certificates, servername: proxy.hostname.replace(/^[\d.]+$|^\[.*/, "") });
}

function credentials(proxy: URL | null): OutgoingHttpHeaders {
  if (!proxy?.username) return {};
  const pair = `${decodeURIComponent(proxy.username)}:${decodeURIComponent(proxy.password)}`;
  return { "proxy-authorization": `Basic ${Buffer.from(pair).toString("base64")}` };
}

/** Opens a connection that carries bytes unread, for TLS. */
export async function connectUpstream(to: Destination): Promise<Socket> {
  if (!to.proxy) {
    const socket = connect({ ...endpoint(to.url), lookup: to.lookup });
    await once(socket, "connect");
    return socket;
  }
  const request = requestUpstream(to, "CONNECT", { host: authorityOf(to.url) }).end();
  const [response, socket, head] = (await once(request, "connect")) as [IncomingMessage, Socket, Buffer];
  if (response.statusCode !== 200) {
    socket.destroy();
    throw new Error(`the operator's proxy answered ${response.statusCode}`);
  }
  socket.unshift(head);
  return socket;
}

export function splice(client: Duplex, upstream: Socket): void {
  pipeline(client, upstream, () => upstream.end());
  pipeline(upstream, client, () => upstream.destroy());
}
