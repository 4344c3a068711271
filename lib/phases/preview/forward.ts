import { type IncomingHttpHeaders, type IncomingMessage, request as send, type ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import { tunnelUpgrade } from "@/lib/platform/previews/relay";
import { sendNotice } from "@/lib/platform/previews/replies";

export interface App {
  /** As browsers know it. */
  origin: string;
  /** Inside its sandbox. */
  port: number;
  connect(): Promise<Socket>;
}

/** The preview's own pass, and a sign-in if one were ever to arrive here. */
const OUR_COOKIE = /^\s*(__Host-)?proofline\./i;
/** They are about one connection, or were added by a reverse proxy in front of the worker. */
const NOT_PASSED_ON = /^(connection|keep-alive|upgrade|te|proxy-.*|forwarded|x-forwarded-.*)$/;

export async function forwardRequest(app: App, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const giveUp = () =>
    response.headersSent
      ? response.destroy()
      : sendNotice(response, 502, "The app did not answer. Its log is in Proofline.");
  const connection = await app.connect().catch(() => null);
  if (!connection) return void giveUp();
  if (response.destroyed) return void connection.destroy();
  response.once("close", () => connection.destroy());

  const headers = { ...headersForApp(app, request.headers), connection: "close" };
  const outgoing = send({ createConnection: () => connection, method: request.method, path: request.url, headers });
  outgoing.on("error", giveUp).once("response", (answer) => {
    try {
      response.writeHead(answer.statusCode ?? 502, headersForBrowser(app, answer.headers)).flushHeaders();
      pipeline(answer, response, () => connection.destroy());
    } catch {
      // Node reads statuses and headers that it will not write.
      giveUp();
    }
  });
  request.pipe(outgoing);
}

export async function forwardUpgrade(app: App, request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
  const connection = await app.connect();
  const headers = { ...headersForApp(app, request.headers), connection: "Upgrade", upgrade: request.headers.upgrade };
  tunnelUpgrade(request, headers, { socket, head }, connection);
}

/** The app is spoken to as `localhost`: development servers refuse any other name that they were not told of. */
function headersForApp({ origin, port }: App, headers: IncomingHttpHeaders): IncomingHttpHeaders {
  const { cookie: cookies = "", ...rest } = passedOn(headers);
  const host = `localhost:${port}`;
  const cookie = cookies
    .split(";")
    .filter((pair) => !OUR_COOKIE.test(pair))
    .join(";")
    .trim();
  return {
    ...rest,
    host,
    ...(cookie && { cookie }),
    ...(rest.origin && { origin: rest.origin.replace(origin, `http://${host}`) }),
    ...(rest.referer && { referer: rest.referer.replace(origin, `http://${host}`) }),
  };
}

/** A cookie loses its `Domain`, with which it would reach other previews. */
function headersForBrowser({ origin, port }: App, headers: IncomingHttpHeaders): IncomingHttpHeaders {
  const { location, "set-cookie": cookies = [], ...rest } = passedOn(headers);
  // Node frames the body anew, in a way that this client understands.
  delete rest["transfer-encoding"];
  const inside = new RegExp(`^http://(localhost|127\\.0\\.0\\.1|0\\.0\\.0\\.0):${port}(?=[/?#]|$)`);
  return {
    ...rest,
    ...(location && { location: location.replace(inside, origin) }),
    "set-cookie": cookies
      .filter((line) => !OUR_COOKIE.test(line))
      .map((line) => line.replace(/;\s*domain\s*=[^;]*/gi, "")),
  };
}

function passedOn(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !NOT_PASSED_ON.test(name)));
}
