import { createServer, type IncomingMessage, request as send, type Server, type ServerResponse } from "node:http";
import { connect } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import { findHolder, labelOf } from "./directory";
import { refuseUpgrade, sendNotice, sendStopped } from "./replies";

/** One address for the previews of all workers. It only passes bytes on: the worker checks who is visiting. */
export function relayPreviews(): Server {
  return createServer((request, response) => {
    relayRequest(request, response).catch(() => giveUp(response));
  }).on("upgrade", (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    relayUpgrade(request, socket, head).catch(() => refuseUpgrade(socket, 502));
  });
}

async function relayRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const holder = await findHolder(labelOf(request));
  if (!holder) return sendStopped(response);
  if (response.destroyed) return;

  const outgoing = send({ ...holder, method: request.method, path: request.url, headers: request.headers });
  response.once("close", () => outgoing.destroy());
  outgoing
    .on("error", () => giveUp(response))
    .once("response", (answer) => {
      // Node frames the body anew, in a way that this client understands.
      const headers = Object.entries(answer.headers).filter(([name]) => name !== "transfer-encoding");
      response.writeHead(answer.statusCode ?? 502, Object.fromEntries(headers)).flushHeaders();
      pipeline(answer, response, () => {});
    });
  request.pipe(outgoing);
}

async function relayUpgrade(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
  const holder = await findHolder(labelOf(request));
  if (!holder) return refuseUpgrade(socket, 404);
  tunnelUpgrade(request, request.headers, { socket, head }, connect(holder));
}

/** Writes the request's head with these headers. After it, bytes pass both ways untouched. */
export function tunnelUpgrade(
  { method, url }: IncomingMessage,
  headers: IncomingMessage["headers"],
  { socket, head }: { socket: Duplex; head: Buffer },
  connection: Duplex,
): void {
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${String(value)}\r\n`);
  connection.write(`${method} ${url} HTTP/1.1\r\n${lines.join("")}\r\n`, "latin1");
  connection.write(head);
  pipeline(socket, connection, socket, () => [socket, connection].forEach((end) => end.destroy()));
}

function giveUp(response: ServerResponse): void {
  if (response.headersSent) response.destroy();
  else sendNotice(response, 502, "The worker that holds this preview cannot be reached. Try again in a moment.");
}
