import type { IncomingMessage, ServerResponse } from "node:http";
import { hostOf } from "@/lib/core/network/hosts";
import type { Network } from "./network";
import { askUpstream, type Destination, passBack } from "./upstream";

const AUDIT = /^-\/npm\/v1\/security\/(audits(\/quick)?|advisories\/bulk)$/;
/** A server may read each of these as a step out of the registry's own path. */
const STEPS_OUT = /\.\.|%2e|%5c|%25|;/i;

/** The token goes to the registry's own address, and only to read packages: no session can publish, or manage tokens. */
export function tokenFor({ privateRegistries }: Network, method: string, url: URL): string | null {
  const address = url.origin + url.pathname;
  const [registry] = privateRegistries
    .filter((candidate) => address.startsWith(candidate.url))
    .toSorted((a, b) => b.url.length - a.url.length);
  if (!registry) return null;
  const path = address.slice(registry.url.length);
  const readsPackage =
    (method === "GET" || method === "HEAD") && !/^\/*(-|%2d)(\/|%2f)/i.test(path) && !STEPS_OUT.test(path);
  return readsPackage || (method === "POST" && AUDIT.test(path)) ? registry.token : null;
}

/** Passes one request on to a private registry's host. A redirect goes back to the client, so the token never follows it. */
export async function askRegistry(
  network: Network,
  to: Destination,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const token = tokenFor(network, request.method ?? "GET", to.url);
  const answer = await askUpstream(to, request, response, token ? { authorization: `Bearer ${token}` } : {});
  const status = answer.statusCode ?? 502;
  if (status === 401) network.onDenied({ host: hostOf(to.url), cause: "token" });
  if (!token || status < 400) return passBack(answer, response);

  // A registry's complaint may quote the token.
  answer.resume();
  const error = `${hostOf(to.url)} answered ${status} to a request with the project's token.`;
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify({ error }));
}
