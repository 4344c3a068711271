import { once } from "node:events";
import http, { type ClientRequest, type IncomingMessage, type OutgoingHttpHeaders } from "node:http";
import https from "node:https";
import { connect, type Socket } from "node:net";
import { authorityOf, portOf } from "./registries";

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

/** Sends one plain HTTP request. */
export function requestUpstream(to: Destination, method: string, headers: OutgoingHttpHeaders): ClientRequest {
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
