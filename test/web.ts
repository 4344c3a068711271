import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { encode } from "next-auth/jwt";
import { signInCookie } from "@/app/_auth/cookie";
import { config } from "@/lib/platform/config";
import { expectAsDeclared } from "./declared-answers";

const SEGMENT = /\/\[\[\.\.\.(\w+)\]\]|\/\[\.\.\.(\w+)\]|\[(\w+)\]/g;

/** Every route file under app/, as Next matches them: fixed segments before parameters, and catch-alls last. */
export const routes = Object.entries(import.meta.glob("../app/**/route.ts"))
  .map(([file, load]) => {
    const path = file.slice("../app".length, -"/route.ts".length);
    const source = path.replace(SEGMENT, (_, optionalRest, rest, one) =>
      one ? `(?<${one}>[^/]+)` : `(?:/(?<${rest ?? optionalRest}>.+))${rest ? "" : "?"}`,
    );
    return { path, pattern: new RegExp(`^${source}$`), rest: /\.\.\.(\w+)/.exec(path)?.[1], load };
  })
  .sort(
    (a, b) => Number(Boolean(a.rest)) - Number(Boolean(b.rest)) || a.path.split("[").length - b.path.split("[").length,
  );

export const routeOf = (pathname: string) => routes.find(({ pattern }) => pattern.test(pathname));

/** Hands a request to the route's real handler, without the cost of building and starting Next, and checks its answer. */
export async function handle(request: Request): Promise<Response> {
  const { pathname } = new URL(request.url);
  const route = routeOf(pathname);
  if (!route) return new Response(null, { status: 404 });

  const params = Object.entries(route.pattern.exec(pathname).groups ?? {}).map(([name, value]) => [
    name,
    name === route.rest ? value?.split("/").map(decodeURIComponent) : decodeURIComponent(value),
  ]);
  const handler = (await route.load())[request.method];
  if (!handler) return new Response(null, { status: 405 });
  const response = await handler(request, {
    params: params.length > 0 ? Promise.resolve(Object.fromEntries(params)) : undefined,
  });
  if (handler.key) await expectAsDeclared(handler.key, response);
  return response;
}

/** Calls the API with the person's token, or signed out. A `body` that is not text or bytes is sent as JSON. */
export async function call(
  person: { token: string } | null,
  method: string,
  path: string,
  body?: unknown,
  headers: Record<string, string> = {},
) {
  const isRaw = typeof body === "string" || body instanceof Uint8Array || body instanceof ReadableStream;
  const response = await handle(
    new Request(`${config().url}/api/v1${path}`, {
      method,
      body: isRaw ? body : JSON.stringify(body),
      duplex: "half",
      headers: { ...(person && { authorization: `Bearer ${person.token}` }), ...headers },
    }),
  );
  const text = await response.text();
  return { status: response.status, headers: response.headers, body: text ? JSON.parse(text) : undefined };
}

/** The `Cookie` header of a browser in which the person has signed in. */
export async function cookieOf(person: { id: string }, secret = config().signInSecret): Promise<string> {
  return `${signInCookie().name}=${await encode({ token: { sub: person.id, sessionVersion: 1 }, secret })}`;
}

/** The routes on a loopback port, for clients such as git. */
export async function startWeb() {
  const server = createServer(async (incoming, outgoing) => {
    const body = incoming.method === "GET" ? undefined : Readable.toWeb(incoming);
    const init = { method: incoming.method, headers: incoming.headers, body, duplex: "half" };
    const response = await handle(new Request(config().url + incoming.url, init));
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    await pipeline(response.body ?? [], outgoing).catch(() => outgoing.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
