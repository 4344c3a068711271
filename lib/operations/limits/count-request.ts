import { config } from "@/lib/platform/config";
import { rateLimit } from "@/lib/platform/rate-limit";
import type { Actor } from "../access";

const requests = rateLimit({
  name: "requests",
  attempts: () => config().limits.requestsPerMinute,
  perSeconds: 60,
  refusal: (limit) => `You have reached the limit of ${limit} requests a minute, which your tokens and browsers share.`,
});

/** An open stream proves its request again and again. */
const counted = new WeakSet<Request>();

/** Counts a request against its person's rate, once, and throws past the limit. */
export async function countRequest(request: Request, actor: Actor): Promise<Actor> {
  if (counted.has(request)) return actor;
  counted.add(request);
  await requests.take(actor.id);
  return actor;
}
