import { z } from "zod";
import { type AnswerOf, type BodyOf, type QueryOf, type RouteKey, ROUTES, type RouteTable } from "@/lib/contracts/api";
import { type ParameterNames, type Route, statusOf } from "@/lib/contracts/api/route";
import { IDEMPOTENCY_HEADER, idempotencyKeySchema } from "@/lib/contracts/idempotency";
import type { Actor } from "@/lib/operations/access";
import { requireUnlimited, requireWriting } from "@/lib/operations/tokens/limits";
import { authenticate } from "./authenticate";
import { atMost, parseInput, readJson, readQuery } from "./input";
import { isRead, refuseOtherOrigin } from "./origin";
import { type NextHandler, route } from "./route";

type ParamsOf<Key> = Record<ParameterNames<Key>[number], string>;

/** A request, with all that its entry in the table declares already checked. */
export interface Call<Key extends RouteKey> {
  request: Request;
  actor: RouteTable[Key] extends { access: "open" } ? undefined : Actor;
  params: ParamsOf<Key>;
  query: QueryOf<Key>;
  body: BodyOf<Key>;
  idempotencyKey: string | undefined;
}

const idempotencyHeaderSchema = z.object({ [IDEMPOTENCY_HEADER]: idempotencyKeySchema.optional() });

/** The handler of one route of the table. What `handle` returns is sent as JSON, unless it is a response already. */
export function serve<Key extends RouteKey>(
  key: Key,
  handle: (call: Call<Key>) => Promise<AnswerOf<Key> | Response>,
): NextHandler<Record<string, string>> & { key: Key } {
  const declared: Route = ROUTES[key];
  const { query, body, maxMegabytes, idempotent } = declared;

  const handler = route<Record<string, string>>(async (request, params) => {
    const answer = await handle({
      request,
      params,
      actor: await admit(request, declared),
      query: query && readQuery(request, query),
      idempotencyKey: idempotent ? readIdempotencyKey(request) : undefined,
      body: body && (await readJson(request, body, maxMegabytes ? atMost(maxMegabytes) : undefined)),
    } as Call<Key>);
    if (answer instanceof Response) return answer;
    const status = statusOf(declared);
    return declared.answer ? Response.json(answer, { status }) : new Response(null, { status });
  });
  return Object.assign(handler, { key });
}

async function admit(request: Request, { access }: Route): Promise<Actor | undefined> {
  if (access === "open") {
    if (!isRead(request)) refuseOtherOrigin(request.headers.get("origin"));
    return undefined;
  }
  const actor = await authenticate(request);
  if (access === "account") requireUnlimited(actor);
  // Some changes need no more than the permission to read: leaving, or one's own notices.
  if (!isRead(request)) requireWriting(actor);
  return actor;
}

function readIdempotencyKey({ headers }: Request): string | undefined {
  const given = { [IDEMPOTENCY_HEADER]: headers.get(IDEMPOTENCY_HEADER) ?? undefined };
  return parseInput(given, idempotencyHeaderSchema)[IDEMPOTENCY_HEADER];
}
