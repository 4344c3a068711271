import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isObject, parseJson } from "@/lib/core/models/wire-json";
import type { Protocol, Route } from "./protocols/protocol";
import { readText } from "./read-text";

const MAX_REQUEST_MEGABYTES = 32;

type Admission = { route: Route; body: string } | { reason: string; status?: number };

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** The agent's shell can read the token, so a request may come from anything that runs in the sandbox. */
export async function admit(
  request: IncomingMessage,
  protocol: Protocol,
  launch: { token: string; model: string },
): Promise<Admission> {
  const { name, prefix } = protocol.keyHeader;
  if (!timingSafeEqual(digest(String(request.headers[name])), digest(prefix + launch.token))) {
    return { status: 401, reason: "That is not this session's token." };
  }

  const route = request.method === "POST" && protocol.route(new URL(request.url ?? "", "http://gateway"), launch.model);
  if (!route) return { status: 404, reason: "A session may only call the model." };

  const text = await readText(request, MAX_REQUEST_MEGABYTES * 1024 * 1024);
  if (text === null) return { status: 413, reason: `A request may be ${MAX_REQUEST_MEGABYTES} MB at most.` };
  const body = parseJson(text);
  if (!isObject(body)) return { reason: "The request's body is not a JSON object." };

  const forbidden = protocol.forbiddenPart(body, launch.model);
  if (forbidden) return { reason: `This session may not use ${forbidden}.` };
  // Written afresh, so that the provider cannot read a repeated key differently from how it was checked.
  return { route, body: JSON.stringify(body) };
}
