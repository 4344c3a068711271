import { fetch, type Response as HostResponse } from "undici";
import { z } from "zod";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { oneLine } from "@/lib/core/text";
import { Outage } from "@/lib/git/outage";
import { guardedDispatcher } from "@/lib/platform/address-guard";
import { whyUnreachable } from "../unreachable";

export const HOST_CALL_SECONDS = 15;
const MAX_ANSWER_MEGABYTES = 16;

const refusalSchema = z.object({
  message: z.string(),
  errors: z.array(z.object({ message: z.string().optional() })).catch([]),
});

export type HostFetch = (
  url: string,
  init: { method: string; headers: Record<string, string>; body?: string },
) => Promise<Response>;

/** A `fetch` behind the address guard that bears the token, and rejects, in words for people, unless the host agrees. */
export function hostFetch(token: string | undefined, until?: AbortSignal): HostFetch {
  return async (url, { method, headers, body }) => {
    const signal = AbortSignal.any([AbortSignal.timeout(HOST_CALL_SECONDS * 1000), ...(until ? [until] : [])]);
    try {
      // A redirect to another origin loses the token.
      const response = await fetch(url, {
        method,
        body,
        headers: { ...headers, ...(token && { authorization: `token ${token}` }) },
        dispatcher: guardedDispatcher(),
        signal,
      });
      const text = await textOf(response);
      if (response.ok) return new Response(text, { headers: { "content-type": "application/json" } });
      throw refusalOf(response, token ? text.replaceAll(token, "[token]") : text);
    } catch (error) {
      const cause = (error instanceof Error && error.cause) || error;
      throw isAppError(cause) ? cause : new Outage(whyUnreachable(url, cause));
    }
  };
}

/** For a call whose subject may not exist. */
export function nullIfMissing(error: unknown): null {
  if (isAppError(error) && error.code === "not_found") return null;
  throw error;
}

async function textOf({ body }: HostResponse): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MAX_ANSWER_MEGABYTES * 1024 * 1024)
      throw new AppError("too_large", `The host's answer is larger than ${MAX_ANSWER_MEGABYTES} MB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function refusalOf({ status, headers }: HostResponse, text: string): AppError {
  const reason = reasonIn(text);
  const answered = `The host answered ${status}${reason && `: ${oneLine(reason, 300).replace(/\.$/, "")}`}.`;
  // GitHub answers 403 as well as 429 to too many requests.
  const isLimited = status === 429 || headers.has("retry-after") || headers.get("x-ratelimit-remaining") === "0";
  if (status >= 500 || isLimited) return new Outage(answered);
  if (status === 404) return new AppError("not_found", `${answered} It does not exist, or the token may not see it.`);
  if (status === 401 || status === 403)
    return new AppError("conflict", `${answered} An admin can give the project a token that may do this.`);
  return new AppError("conflict", answered);
}

function reasonIn(text: string): string {
  try {
    const { message, errors } = refusalSchema.parse(JSON.parse(text));
    return [message, ...errors.flatMap((error) => error.message ?? [])].join(": ");
  } catch {
    return "";
  }
}
