import { type OutgoingHttpHeaders, type ServerResponse, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";

const OURS = { "cache-control": "no-store", "referrer-policy": "no-referrer" };

export function sendNotice(response: ServerResponse, status: number, sentence: string): void {
  response.writeHead(status, { ...OURS, "content-type": "text/plain; charset=utf-8" }).end(`${sentence}\n`);
}

export function redirect(response: ServerResponse, location: string, headers: OutgoingHttpHeaders = {}): void {
  response.writeHead(303, { ...OURS, ...headers, location }).end();
}

export function refuseUpgrade(socket: Duplex, status: number): void {
  socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nconnection: close\r\n\r\n`, () => socket.destroy());
}

export function sendStopped(response: ServerResponse): void {
  sendNotice(response, 404, "This preview has stopped. Start it again in Proofline, with “Try it”.");
}
