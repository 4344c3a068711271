import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import { isLoopbackHost } from "@/lib/platform/address-guard";
import { config } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";
import { type Holder, labelOf } from "@/lib/platform/previews/directory";
import { refuseUpgrade, sendStopped } from "@/lib/platform/previews/replies";

/** Browsers send every name under `localhost` to this machine, with no DNS record. */
const DEFAULT_HOST = "preview.localhost";

export interface Site {
  request(request: IncomingMessage, response: ServerResponse): Promise<void>;
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

export interface Address {
  /** The first label of its host name. */
  label: string;
  origin: string;
  holder: Holder;
}

/** By the first label of their host names. */
const sites = new Map<string, Site>();
let listening: Promise<Server> | undefined;

/** An origin that no other preview has had. Throws a sentence for people if they could not reach it. */
export async function newAddress(): Promise<Address> {
  const { url, previews, workerHost } = config();
  if (!previews.url && !isLoopbackHost(new URL(url).hostname))
    throw new Error(
      "Previews need an address of their own here. Whoever runs Proofline can set PROOFLINE_PREVIEW_URL.",
    );

  listening ??= listen().catch((error: Error) => {
    listening = undefined;
    throw new Error(`The worker cannot listen for previews (${error.message}). Check PROOFLINE_PREVIEW_PORT.`);
  });
  const { port } = (await listening).address() as AddressInfo;
  const base = new URL(previews.url ?? `http://${DEFAULT_HOST}:${port}`);
  const label = randomBytes(12).toString("hex");
  return { label, origin: `${base.protocol}//${label}.${base.host}`, holder: { host: workerHost, port } };
}

/** Until the returned function is called. */
export function serveSite(label: string, site: Site): () => void {
  sites.set(label, site);
  return () => void sites.delete(label);
}

async function listen(): Promise<Server> {
  const siteOf = (request: IncomingMessage) => sites.get(labelOf(request));
  const server = createServer((request, response) => {
    const site = siteOf(request);
    if (!site) return sendStopped(response);
    site.request(request, response).catch((error: unknown) => {
      log.warn({ err: error }, "A preview could not answer");
      response.destroy();
    });
  });
  server.on("upgrade", (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    const site = siteOf(request);
    if (site) site.upgrade(request, socket, head);
    else refuseUpgrade(socket, 404);
  });
  const { port, host } = config().previews;
  await once(server.listen(port, host), "listening");
  return server.unref();
}
