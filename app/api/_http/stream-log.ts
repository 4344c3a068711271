import { z } from "zod";
import { authorise } from "@/lib/operations/access";
import { watchLog, type Watched } from "@/lib/operations/watch-log";
import { authenticate, readQuery } from ".";
import { eventStream } from "./event-stream";
import { parseInput } from "./input";
import { seqSchema } from "./seq-schema";

const querySchema = z.object({ after: seqSchema.default(0) });
const headerSchema = z.object({ "Last-Event-ID": seqSchema });

export async function streamLog(request: Request, watched: Watched, id: string): Promise<Response> {
  const actor = await authenticate(request);
  const check = async () => authorise(await authenticate(request), "read", watched, id);
  return eventStream(request, await watchLog(actor, watched, id, resumePoint(request)), { userId: actor.id, check });
}

/** A browser reconnects to the address that it first opened, so only the header says how far it has come. */
function resumePoint(request: Request): number {
  const header = request.headers.get("last-event-id");
  if (!header) return readQuery(request, querySchema).after;
  return parseInput({ "Last-Event-ID": header }, headerSchema)["Last-Event-ID"];
}
