import { z } from "zod";
import { atMost, readJson, route } from "@/app/api/_http";
import { bearerToken } from "@/app/api/_http/authenticate";
import { refuseOtherOrigin } from "@/app/api/_http/origin";
import { MAX_FILE_MEGABYTES } from "@/lib/contracts/briefs";
import { AppError } from "@/lib/contracts/errors";
import { countRequest } from "@/lib/operations/limits/count-request";
import { identifyByToken } from "@/lib/operations/tokens/identify-by-token";

/** There are no sessions, so GET and DELETE have nothing to do. Next answers them with 405, as the protocol asks. */
export const POST = route(async (request) => {
  refuseOtherOrigin(request.headers.get("origin"));
  const token = bearerToken(request);
  if (!token) throw new AppError("unauthenticated", "Send a personal token as a Bearer token.");
  const identify = () => identifyByToken(token);
  const actor = await countRequest(request, await identify());
  const message = await readJson(request, z.unknown(), atMost(MAX_FILE_MEGABYTES));

  // Next loads every route when it starts, and the SDK is large.
  const { answerMcp } = await import("./_server/answer");
  return answerMcp(request, message, { actor, identify, signal: request.signal });
});
