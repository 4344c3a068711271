import { AppError, type ErrorCode } from "@/lib/contracts/errors";

export interface Connection {
  /** Empty in the browser, which calls its own origin with its cookie. */
  baseUrl: string;
  token?: string;
}

export type Query = Record<string, string | number | undefined>;

export function queryString(query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

/** Throws an `AppError` whose message can be shown as it is. */
export async function request<Answer>(
  connection: Connection,
  method: string,
  path: string,
  body?: unknown,
): Promise<Answer> {
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(`${connection.baseUrl}/api/v1${path}`, {
    method,
    body: isJson ? JSON.stringify(body) : body,
    headers: {
      ...(isJson && { "content-type": "application/json" }),
      ...(connection.token && { authorization: `Bearer ${connection.token}` }),
    },
  }).catch(() => {
    throw new AppError("internal", "Proofline cannot be reached. Check your connection and try again.");
  });

  const answer: unknown = await response.json().catch(() => undefined);
  if (response.ok) return answer as Answer;
  const error = (answer as { error?: { code: ErrorCode; message: string } } | undefined)?.error;
  throw new AppError(error?.code ?? "internal", error?.message ?? `The server answered ${response.status}. Try again.`);
}
