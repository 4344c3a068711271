import { signedInActor } from "@/app/_auth/cookie";
import { AppError } from "@/lib/contracts/errors";
import type { Actor } from "@/lib/operations/access";
import { identifyByToken } from "@/lib/operations/tokens/identify-by-token";
import { requireOwnOrigin } from "./origin";

/** By personal token, or else by the browser's cookie. Other schemes may be a reverse proxy's, and are passed over. */
export async function authenticate(request: Request): Promise<Actor> {
  const token = /^Bearer +(.+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
  if (token) return identifyByToken(token);

  const actor = await signedInActor(request.headers);
  if (!actor) throw new AppError("unauthenticated", "Sign in, or send a personal token as a Bearer token.");
  requireOwnOrigin(request);
  return actor;
}
