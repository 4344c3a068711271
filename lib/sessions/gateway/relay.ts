import type { ServerResponse } from "node:http";
import type { Dispatcher } from "undici";
import { isAppError } from "@/lib/contracts/errors";
import { textAt } from "@/lib/core/models/wire-json";
import { createRedactor, keyAsSecrets, redact } from "@/lib/platform/redact";
import { readText } from "./read-text";
import { refuse } from "./replies";
import { type Silence, watchSilence } from "./silence";
import { NO_CHARGE, type Charge, type Tally } from "./tally";
import { troubleInResponse, troubleInStream, troubleOf, type Trouble } from "./trouble";
import type { GatewayOptions } from "./types";
import { callProvider, pickHeaders, type ProviderCall } from "./upstream";

const MAX_RESPONSE_BYTES = 64 * 1024 * 1024;
const MAX_ERROR_BYTES = 1024 * 1024;

const RETURNED_HEADERS = ["content-type", "retry-after", "retry-after-ms", "x-should-retry"];

/** After any other failure, the provider may have started on the request and may bill for it. */
const NEVER_CONNECTED = /ENOTFOUND|EAI_AGAIN|ECONNREFUSED|UNREACH|CONNECT_TIMEOUT|CERT|SIGNATURE|ERR_SSL|ERR_TLS/;

interface Exchange {
  options: GatewayOptions;
  call: ProviderCall;
  response: ServerResponse;
  tally: Tally;
  /** Called before the CLI can see what it is about. Not called when the CLI hangs up first. */
  report(trouble: Trouble | null): void;
}

/** Carries one request to the provider and its answer back. Never rejects. */
export async function relay(exchange: Exchange): Promise<Charge> {
  const { options, call } = exchange;
  const silence = watchSilence(options.clock);
  let answer: Dispatcher.ResponseData | undefined;
  try {
    answer = await callProvider(options, { ...call, signal: AbortSignal.any([call.signal, silence.tooLong]) });
    silence.heard();
    if (answer.statusCode >= 300) await passError(exchange, answer);
    else if (isStream(answer)) await passStream(exchange, answer, silence);
    else await passWhole(exchange, answer);
  } catch (error) {
    passFailure(exchange, error);
    if (isAppError(error) || NEVER_CONNECTED.test(textAt(error, "code"))) return NO_CHARGE;
  } finally {
    silence.close();
    // undici reports a body that is dropped unread as an error of its own.
    answer?.body.on("error", () => undefined).destroy();
  }
  return answer && answer.statusCode >= 300 ? NO_CHARGE : exchange.tally.charge();
}

function isStream({ headers }: Dispatcher.ResponseData): boolean {
  return String(headers["content-type"]).includes("text/event-stream");
}

async function passError({ options, response, report }: Exchange, answer: Dispatcher.ResponseData): Promise<void> {
  const { vendor, apiKey } = options.provider;
  if (answer.statusCode < 400) {
    const detail = `${answer.statusCode}: The provider's address redirects. Give the final address as the base URL.`;
    report(troubleOf("refused", detail));
    return refuse(response, vendor, detail);
  }
  const body = redact((await readText(answer.body, MAX_ERROR_BYTES)) ?? "", [apiKey]);
  report(troubleInResponse(answer.statusCode, answer.headers, body));
  response.writeHead(answer.statusCode, pickHeaders(answer.headers, RETURNED_HEADERS)).end(body);
}

async function passStream(exchange: Exchange, answer: Dispatcher.ResponseData, silence: Silence): Promise<void> {
  const { response, tally, report } = exchange;
  const decoder = new TextDecoder();
  const redactor = createRedactor(keyAsSecrets(exchange.options.provider.apiKey));
  let size = 0;
  response.writeHead(answer.statusCode, pickHeaders(answer.headers, RETURNED_HEADERS)).flushHeaders();
  for await (const chunk of answer.body as AsyncIterable<Buffer>) {
    silence.heard();
    size += chunk.length;
    if (size > MAX_RESPONSE_BYTES) throw new Error("it was too long");
    const text = decoder.decode(chunk, { stream: true });
    tally.feed(text);
    if (tally.finished || tally.error) report(troubleAtEnd(tally));
    // Without waiting for the CLI to read: it may be frozen, and the provider would hang up meanwhile.
    response.write(redactor.push(text));
  }
  report(troubleAtEnd(tally));
  response.end(redactor.flush());
}

async function passWhole(exchange: Exchange, answer: Dispatcher.ResponseData): Promise<void> {
  const body = await readText(answer.body, MAX_RESPONSE_BYTES);
  if (body === null) throw new Error("it was too long");
  exchange.tally.read(body);
  exchange.report(troubleAtEnd(exchange.tally));
  exchange.response.writeHead(answer.statusCode, pickHeaders(answer.headers, RETURNED_HEADERS));
  exchange.response.end(redact(body, keyAsSecrets(exchange.options.provider.apiKey)));
}

function passFailure({ options, call, response, tally, report }: Exchange, error: unknown): void {
  if (call.signal.aborted) return;
  if (tally.finished || tally.error) return void response.end();
  const reason = textAt(error, "message") || textAt(error, "code");
  const trouble = isAppError(error)
    ? troubleOf("refused", reason)
    : troubleOf("outage", `The provider's response did not arrive whole: ${reason}`);
  report(trouble);
  if (response.headersSent) response.destroy();
  else refuse(response, options.provider.vendor, trouble.detail);
}

function troubleAtEnd({ error, finished }: Tally): Trouble | null {
  if (error) return troubleInStream(error);
  return finished ? null : troubleOf("outage", "The provider's response ended before the model had finished.");
}
