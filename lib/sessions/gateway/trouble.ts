import type { IncomingHttpHeaders } from "node:http";
import { at, listAt, parseJson, stringsIn, textAt } from "@/lib/core/models/wire-json";
import type { ProviderTrouble } from "@/lib/core/phase";

export type Trouble = Omit<ProviderTrouble, "vendor">;

const TOO_LONG =
  /context_length_exceeded|prompt is too long|context (window|limit)|maximum context length|exceeds the maximum number of tokens/i;

// Never "exceeded your current quota": Google says that of an ordinary rate limit too. Its "limit: 0" never resets.
const NO_CREDIT =
  /insufficient_quota|billing_(error|hard_limit|not_active)|credit.balance|credits are depleted|out of credit|spend(ing)?.(cap|limit)|specified (workspace )?API usage limits|\blimit: 0\b/i;

const BAD_KEY =
  /API_KEY_INVALID|invalid_api_key|authentication_error|API key (not valid|expired|was reported as leaked)/i;

const NO_PERMISSION = /permission_error|PERMISSION_DENIED/;

const RATE_LIMIT = /rate_limit|RESOURCE_EXHAUSTED/;

const LONGEST_WAIT_MS = 32 * 24 * 60 * 60 * 1000;

export function troubleOf(cause: Trouble["cause"], detail: string): Trouble {
  return { cause, detail, retryAt: null };
}

/** Null where the request was too long, which is the work's own problem. */
export function troubleInResponse(status: number, headers: IncomingHttpHeaders, body: string): Trouble | null {
  // Google wraps the error of a streamed call in a list.
  const [json] = [parseJson(body)].flat();
  const error = at(json, "error") ?? json ?? body;
  const cause = causeOf(status, stringsIn(error).join("\n"));
  if (!cause) return null;
  const detail = `${status}: ${messageOf(error) || "no reason given"}`;
  return { cause, detail, retryAt: retryTime(cause, headers, error) };
}

/** For an error that arrives after a good status. */
export function troubleInStream(error: unknown): Trouble | null {
  const words = stringsIn(error).join("\n");
  if (TOO_LONG.test(words)) return null;
  const cause = NO_CREDIT.test(words) ? "no_credit" : RATE_LIMIT.test(words) ? "rate_limit" : "outage";
  const detail = messageOf(error) || "The response ended with an error.";
  return { cause, detail, retryAt: retryTime(cause, {}, error) };
}

function causeOf(status: number, words: string): Trouble["cause"] | null {
  if (status >= 500 || status === 408) return "outage";
  if (status === 402 || NO_CREDIT.test(words)) return "no_credit";
  if (status === 429) return "rate_limit";
  if (status === 401 || BAD_KEY.test(words)) return "bad_key";
  if (status === 403 && NO_PERMISSION.test(words) && !/model/i.test(words)) return "bad_key";
  return status === 413 || TOO_LONG.test(words) ? null : "refused";
}

function messageOf(error: unknown): string {
  return textAt(error, "message") || stringsIn(error).join(" ");
}

/** Waiting mends only a limit or an outage, so a time that comes with anything else is dropped. */
function retryTime(cause: Trouble["cause"], headers: IncomingHttpHeaders, error: unknown): number | null {
  if (cause !== "rate_limit" && cause !== "outage") return null;
  const now = Date.now();
  const retryAfter = String(headers["retry-after"]);
  const waits = [
    parseFloat(String(headers["retry-after-ms"])),
    /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - now,
    ...listAt(error, "details").map((detail) => parseFloat(textAt(detail, "retryDelay")) * 1000),
  ];
  const wait = waits.find((milliseconds) => milliseconds >= 0 && milliseconds <= LONGEST_WAIT_MS);
  return wait === undefined ? null : now + Math.ceil(wait);
}
