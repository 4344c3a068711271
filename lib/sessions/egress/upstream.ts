import { once } from "node:events";
import http, {
  type ClientRequest,
  type IncomingMessage,
  type IncomingHttpHeaders,
  type OutgoingHttpHeaders,
  type ServerResponse,
} from "node:http";
import https from "node:https";
import { connect, type Socket } from "node:net";
import { pipeline, type Duplex } from "node:stream";
import { authorityOf, portOf } from "./registries";

const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|upgrade)$/;

/** An allowed address, and how to get there. */
export interface Destination {
  url: URL;
  proxy: URL | null;
  /** For a proxy that is itself reached over TLS. */
  certificates: string;
}

function endpoint(url: URL): { host: string; port: number } {
  return { host: url.hostname.replace(/^\[|\]$/g, ""), port: portOf(url) };
}

/** Passes one plain HTTP request on, and its answer back. */
export async function forwardRequest(
  to: Destination,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  // The client's own Host header could name another site on the same server.
  const upstream = requestUpstream(to, request.method ?? "GET", { ...endToEnd(request.headers), host: to.url.host });
  response.once("close", () => upstream.destroy());
  request.pipe(upstream.on("error", () => request.unpipe()));
  const [answer] = (await once(upstream, "response")) as [IncomingMessage];
  response.writeHead(answer.statusCode ?? 502, endToEnd(answer.headers));
  pipeline(answer, response, () => upstream.destroy());
}

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));
}

function requestUpstream(to: Destination, method: string, headers: OutgoingHttpHeaders): ClientRequest {
  const { url, proxy } = to;
  const path = method === "CONNECT" ? authorityOf(url) : (proxy ? url.origin : "") + url.pathname + url.search;
  const options = { ...endpoint(proxy ?? url), method, path, headers: { ...headers, ...credentials(proxy) } };
  if (proxy?.protocol !== "https:") return http.request(options);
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
    const socket = connect(endpoint(to.url));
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
