import { z } from "zod";
import { authenticate, readQuery, route } from "@/app/api/_http";
import { parseInput } from "@/app/api/_http/input";
import { authorise } from "@/lib/operations/access";
import { watchRun } from "@/lib/operations/runs/watch-run";
import { seqSchema } from "../seq-schema";
import { eventStream } from "./event-stream";

const querySchema = z.object({ after: seqSchema.default(0) });
const headerSchema = z.object({ "Last-Event-ID": seqSchema });

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const check = async () => authorise(await authenticate(request), "read", "run", id);
  return eventStream(request, await watchRun(actor, id, resumePoint(request)), { userId: actor.id, check });
});

/** A browser reconnects to the address that it first opened, so only the header says how far it has come. */
function resumePoint(request: Request): number {
  const header = request.headers.get("last-event-id");
  if (!header) return readQuery(request, querySchema).after;
  return parseInput({ "Last-Event-ID": header }, headerSchema)["Last-Event-ID"];
}
