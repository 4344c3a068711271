import { AppError, ERROR_STATUS, isAppError } from "@/lib/contracts/errors";
import { storableText } from "@/lib/core/text";
import { log } from "@/lib/platform/log";
import { isRateLimitError } from "@/lib/platform/rate-limit";
import { isOutOfSpace } from "@/lib/platform/full-disk";
import { timeRequest } from "./request-times";
import { secondsSinceOutage } from "@/lib/platform/database/outage";
import { repeatedWarning } from "@/lib/platform/repeated-warning";

type PathParams = Record<string, string | string[] | undefined>;
type Handler<Params> = (request: Request, params: Params) => Promise<Response>;
export type NextHandler<Params> = (request: Request, context: { params: Promise<Params> }) => Promise<Response>;

const warnOfOutage = repeatedWarning("Requests fail because the database cannot be reached");

/** The one place where an error becomes a status and a body. */
export function route<Params extends PathParams = PathParams>(
  handle: Handler<Params>,
  answerError: (error: AppError) => Response = jsonError,
): NextHandler<Params> {
  return async (request, context) => {
    const answered = timeRequest(request);
    // Whatever its types say, Next passes no `params` to a route that has no dynamic segment.
    const response = await Promise.resolve(context.params)
      .then((params) => handle(request, storableParams(params)))
      .catch((error: unknown) => answerError(explain(error, request)));
    answered(await context.params, response.status);
    if (!response.headers.has("cache-control")) response.headers.set("cache-control", "no-store");
    return response;
  };
}

export function noContent(): Response {
  return new Response(null, { status: 204 });
}

/** No row can have an id that Postgres cannot hold. */
function storableParams<Params extends PathParams>(params: Params): Params {
  const values = Object.values(params ?? {}).flatMap((value) => value ?? []);
  if (values.some((value) => value !== storableText(value))) {
    throw new AppError("not_found", "There is nothing at this address.");
  }
  return params;
}

/** An unexpected error's own words may hold a query or a path, so only the log gets them. */
export function explain(error: unknown, request?: Request): AppError {
  if (isAppError(error)) return error;
  if ((secondsSinceOutage() ?? Infinity) < 1 && !isOutOfSpace(error)) {
    warnOfOutage(error);
    return new AppError("internal", "The server cannot reach its database. Try again in a moment.");
  }
  log.error(
    { err: error, method: request?.method, path: request && new URL(request.url).pathname },
    "A request failed",
  );
  if (isOutOfSpace(error)) return new AppError("internal", "The server's disk is full. Its operator must make room.");
  return new AppError("internal", "Something went wrong on the server. Try again; the cause is in the server's log.");
}

function jsonError(error: AppError): Response {
  const { code, message } = error;
  const response = Response.json({ error: { code, message } }, { status: ERROR_STATUS[code] });
  if (code === "unauthenticated") response.headers.set("www-authenticate", "Bearer");
  if (isRateLimitError(error)) response.headers.set("retry-after", String(error.retryAfterSeconds));
  return response;
}
