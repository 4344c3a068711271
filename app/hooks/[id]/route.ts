import { route } from "@/app/api/_http";
import { readBody } from "@/app/api/_http/input";
import { receiveHostEvent } from "@/lib/operations/git-host/receive-host-event";

/** Where the host of a project's upstream sends its events. */
export const POST = route<{ id: string }>(async (request, { id }) =>
  Response.json({ message: await receiveHostEvent(id, request.headers, await readBody(request)) }),
);
