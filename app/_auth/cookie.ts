import { getToken } from "next-auth/jwt";
import { NextRequest } from "next/server";
import { z } from "zod";
import type { Actor } from "@/lib/operations/access";
import { resumeSignIn } from "@/lib/operations/accounts/resume-sign-in";
import { config } from "@/lib/platform/config";

const claimsSchema = z.object({ sub: z.string(), sessionVersion: z.number() });

/** A browser drops a secure cookie that arrives over plain HTTP, so the public address decides. */
export function signInCookie(): { name: string; secure: boolean } {
  const secure = config().url.startsWith("https:");
  return { name: `${secure ? "__Host-" : ""}proofline.sign-in`, secure };
}

/** Null once the account is gone or its sign-ins have been ended, which the cookie alone cannot show. */
export async function actorOfClaims(claims: unknown): Promise<Actor | null> {
  const { data } = claimsSchema.safeParse(claims);
  return data ? resumeSignIn(data.sub, data.sessionVersion) : null;
}

export async function signedInActor(headers: Pick<Headers, "get">): Promise<Actor | null> {
  const { url, signInSecret } = config();
  const req = new NextRequest(url, { headers: { cookie: headers.get("cookie") ?? "" } });
  return actorOfClaims(await getToken({ req, secret: signInSecret, cookieName: signInCookie().name }));
}
