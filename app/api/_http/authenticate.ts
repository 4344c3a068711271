import { signedInActor } from "@/app/_auth/cookie";
import { AppError } from "@/lib/contracts/errors";
import type { Actor } from "@/lib/operations/access";
import { countRequest } from "@/lib/operations/limits/count-request";
import { identifyByToken } from "@/lib/operations/tokens/identify-by-token";
import { requireOwnOrigin } from "./origin";

export function bearerToken({ headers }: Request): string | undefined {
  return /^Bearer +(.+)$/i.exec(headers.get("authorization") ?? "")?.[1];
}

/** By personal token, or else by the browser's cookie. Other schemes may be a reverse proxy's, and are passed over. */
export async function authenticate(request: Request): Promise<Actor> {
  const token = bearerToken(request);
  if (token) return countRequest(request, await identifyByToken(token));

  const actor = await signedInActor(request.headers);
  if (!actor) throw new AppError("unauthenticated", "Sign in, or send a personal token as a Bearer token.");
  requireOwnOrigin(request);
  return countRequest(request, actor);
}
