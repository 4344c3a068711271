import { AppError, type ErrorAnswer } from "@/lib/contracts/errors";
import { IDEMPOTENCY_HEADER } from "@/lib/contracts/idempotency";

export interface Connection {
  /** Empty in the browser, which calls its own origin with its cookie. */
  baseUrl: string;
  token?: string;
}

export interface Sending {
  /** Anything but a `Blob` is sent as JSON. */
  body?: unknown;
  idempotencyKey?: string;
}

export type Query = Record<string, string | number | boolean | undefined>;

export function queryString(query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

function unreachable({ baseUrl }: Connection): AppError {
  const where = baseUrl && ` at ${baseUrl}`;
  return new AppError("internal", `Proofline cannot be reached${where}. Check your connection and try again.`);
}

/** Throws an `AppError` whose message can be shown as it is. */
export async function request<Answer>(
  connection: Connection,
  method: string,
  url: string,
  { body, idempotencyKey }: Sending,
): Promise<Answer> {
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(url, {
    method,
    body: isJson ? JSON.stringify(body) : body,
    headers: {
      ...(isJson && { "content-type": "application/json" }),
      ...(connection.token && { authorization: `Bearer ${connection.token}` }),
      ...(idempotencyKey && { [IDEMPOTENCY_HEADER]: idempotencyKey }),
    },
  }).catch(() => {
    throw unreachable(connection);
  });

  const answer: unknown = await response.json().catch(() => undefined);
  // An answer that was cut short is as good as lost.
  if (response.ok && response.status !== 204 && answer === undefined) throw unreachable(connection);
  if (response.ok) return answer as Answer;
  const { error } = (answer ?? {}) as Partial<ErrorAnswer>;
  throw new AppError(error?.code ?? "internal", error?.message ?? `The server answered ${response.status}. Try again.`);
}
