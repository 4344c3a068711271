import { z } from "zod";
import { seqSchema, type StreamQuery } from "@/lib/contracts/log";
import { authorise } from "@/lib/operations/access";
import { type Stretch, watchLog, type Watched } from "@/lib/operations/watch-log";
import { authenticate } from "./authenticate";
import { eventStream } from "./event-stream";
import { parseInput } from "./input";
import type { Call } from "./serve";

const headerSchema = z.object({ "Last-Event-ID": seqSchema });

export async function streamLog(
  { request, actor, params: { id }, query }: Call<"GET /runs/{id}/events" | "GET /phases/{id}/events">,
  watched: Watched,
): Promise<Response> {
  const check = async () => authorise(await authenticate(request), "read", watched, id);
  const key = `${id} ${actor.id} ${actor.token?.id ?? request.headers.get("cookie")}`;
  const watch = await watchLog(actor, watched, id, stretchOf(request, query));
  return eventStream(request, watch, { userId: actor.id, key, expiresAt: actor.token?.expiresAt, check });
}

/** An `EventSource` reconnects to the address that it first opened, so only the header says how far it has come. */
function stretchOf(request: Request, query: StreamQuery): Stretch {
  const header = request.headers.get("last-event-id");
  if (!header) return query;
  return { ...query, after: parseInput({ "Last-Event-ID": header }, headerSchema)["Last-Event-ID"] };
}
