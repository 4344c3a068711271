import { once } from "node:events";
import { createServer } from "node:http";
import { connect, type AddressInfo } from "node:net";
import { pipeline, type Duplex } from "node:stream";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { guardedLookup, refusePrivateLiteral } from "@/lib/platform/address-guard";
import { Outage } from "./outage";

const CONNECT_MS = 15_000;

interface GuardedTunnel {
  url: string;
  /** Why the tunnel refused or cut a connection since this was last asked. Git itself only learns that it failed. */
  takeFailure(): AppError | undefined;
  close(): void;
}

/** A proxy on loopback for git to connect through, so that the address guard sees every connection, a redirect's too. */
export async function openGuardedTunnel(maxMegabytes: number): Promise<GuardedTunnel> {
  const clients = new Set<Duplex>();
  let failure: AppError | undefined;
  let received = 0;

  function tunnel(authority: string, client: Duplex): void {
    const { hostname, port } = new URL(`https://${authority}`);
    refusePrivateLiteral(hostname);
    const remote = connect({
      host: hostname.replace(/^\[|\]$/g, ""),
      port: Number(port || 443),
      lookup: guardedLookup,
      timeout: CONNECT_MS,
    });
    remote.once("timeout", () => remote.destroy(new Error("The host does not answer.")));
    client.once("close", () => remote.destroy());
    remote.once("error", (error) => refuse(client, authority, error));
    remote.once("connect", () => {
      remote.setTimeout(0);
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      pipeline(client, remote, client, () => client.destroy());
      remote.on("data", (chunk) => {
        received += chunk.length;
        if (received <= maxMegabytes * 1024 * 1024) return;
        refuse(client, authority, new AppError("too_large", `The repository is larger than ${maxMegabytes} MB.`));
      });
    });
  }

  function refuse(client: Duplex, authority: string, error: unknown): void {
    failure ??= isAppError(error) ? error : new Outage(`Could not reach ${authority}. Check the address.`);
    client.destroy();
  }

  const server = createServer((_request, response) => response.writeHead(405).end());
  server.on("connect", ({ url = "" }, client) => {
    clients.add(client.on("error", () => client.destroy()));
    try {
      tunnel(url, client);
    } catch (error) {
      refuse(client, url, error);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    takeFailure() {
      const taken = failure;
      failure = undefined;
      return taken;
    },
    close() {
      server.close();
      for (const client of clients) client.destroy();
    },
  };
}
