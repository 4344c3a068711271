import type { IncomingHttpHeaders } from "node:http";
import { Agent, request, type Dispatcher } from "undici";
import { guardedDispatcher } from "@/lib/platform/address-guard";
import { singleton } from "@/lib/platform/singleton";
import { PROTOCOLS } from "./protocols";
import type { GatewayOptions } from "./types";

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
  const { url, headers } = addressed(options, call);
  return request(url, {
    method: "POST",
    headers,
    body: call.body,
    signal: call.signal,
    dispatcher: options.provider.trusted ? unguardedDispatcher() : guardedDispatcher(),
    // These would run on while the session is frozen. The relay watches for silence instead.
    headersTimeout: 0,
    bodyTimeout: 0,
  });
}

export function addressed(
  { provider, attribution }: GatewayOptions,
  call: ProviderCall,
): { url: string; headers: IncomingHttpHeaders } {
  const { origin, keyHeader, forwardedHeaders } = PROTOCOLS[provider.vendor];
  return {
    url: (provider.baseUrl ?? origin).replace(/\/+$/, "") + call.path,
    headers: {
      ...pickHeaders(call.headers, ["accept", "user-agent", ...forwardedHeaders]),
      ...(provider.baseUrl !== null && attributionHeaders(attribution)),
      "content-type": "application/json",
      "accept-encoding": "identity",
      [keyHeader.name]: keyHeader.prefix + provider.apiKey,
    },
  };
}

function attributionHeaders({ session, role, task }: GatewayOptions["attribution"]): IncomingHttpHeaders {
  return { "x-proofline-session": session, "x-proofline-role": role, ...(task && { "x-proofline-task": task }) };
}
