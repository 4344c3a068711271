import type { ServerResponse } from "node:http";
import { setTimeout as pause } from "node:timers/promises";
import { NO_USAGE } from "@/lib/core/models";
import { errorBody } from "@/lib/core/models/error-body";
import { textAt, type JsonObject } from "@/lib/core/models/wire-json";
import type { Step } from "./steps";
import type { Asked, Wire } from "./wires/wire";

const DEFAULT_USAGE = { input: 100, output: 20 };

export function sendJson(response: ServerResponse, status: number, body: object, headers: object = {}): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

export async function takeStep(response: ServerResponse, step: Step, wire: Wire, asked: Asked): Promise<void> {
  await step.after;
  const { action, narration, cut, durationMs } = step;
  if (action.type === "refuse") {
    return sendJson(response, action.refusal.status, errorBody(wire.vendor, action.refusal), action.refusal.headers);
  }

  const usage = { ...NO_USAGE, ...(step.usage ?? DEFAULT_USAGE) };
  const { events, whole } = wire.reply({ action, narration, usage }, asked);
  if (!asked.streamed) return sendJson(response, 200, whole);

  response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
  for (const event of cut ? events.slice(0, Math.floor(events.length / 2)) : events) {
    if (durationMs) await pause(durationMs / events.length);
    if (response.destroyed) return;
    response.write(frame(event));
  }
  if (!cut) response.end();
  if (cut === "error") response.end(frame(wire.errorEvent));
  if (cut === "drop") response.socket?.destroySoon();
}

function frame(event: JsonObject): string {
  const name = textAt(event, "type");
  return `${name && `event: ${name}\n`}data: ${JSON.stringify(event)}\n\n`;
}
