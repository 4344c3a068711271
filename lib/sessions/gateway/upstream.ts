import type { IncomingHttpHeaders } from "node:http";
import { Agent, request, type Dispatcher } from "undici";
import { guardedDispatcher } from "@/lib/platform/address-guard";
import { singleton } from "@/lib/platform/singleton";
import { PROTOCOLS } from "./protocols";
import type { GatewayOptions } from "./types";

/** A model may think for minutes without sending a byte. */
const LONGEST_SILENCE_MS = 10 * 60 * 1000;

const unguardedDispatcher = singleton("unguarded-dispatcher", (): Dispatcher => new Agent());

export interface ProviderCall {
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
  /** Fires when the CLI hangs up or the gateway closes. */
  signal: AbortSignal;
}

export function pickHeaders(headers: IncomingHttpHeaders, names: readonly string[]): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => names.includes(name)));
}

/** Follows no redirect, which would carry the key to an address that nobody chose. */
export function callProvider(options: GatewayOptions, call: ProviderCall): Promise<Dispatcher.ResponseData> {
  const { vendor, apiKey, baseUrl, trusted } = options.provider;
  const { origin, keyHeader, forwardedHeaders } = PROTOCOLS[vendor];
  return request((baseUrl ?? origin).replace(/\/+$/, "") + call.path, {
    method: "POST",
    headers: {
      ...pickHeaders(call.headers, ["accept", "user-agent", ...forwardedHeaders]),
      ...(baseUrl !== null && attributionHeaders(options.attribution)),
      "content-type": "application/json",
      "accept-encoding": "identity",
      [keyHeader.name]: keyHeader.prefix + apiKey,
    },
    body: call.body,
    signal: call.signal,
    dispatcher: trusted ? unguardedDispatcher() : guardedDispatcher(),
    headersTimeout: LONGEST_SILENCE_MS,
    bodyTimeout: LONGEST_SILENCE_MS,
  });
}

function attributionHeaders({ session, role, task }: GatewayOptions["attribution"]): IncomingHttpHeaders {
  return { "x-proofline-session": session, "x-proofline-role": role, ...(task && { "x-proofline-task": task }) };
}
