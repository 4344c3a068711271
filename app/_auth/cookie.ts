import type { CookieOption } from "next-auth";
import { encode, getToken } from "next-auth/jwt";
import { NextRequest, NextResponse } from "next/server";
import { z } from "zod";
import type { Actor, SignIn } from "@/lib/operations/access";
import { resumeSignIn } from "@/lib/operations/accounts/resume-sign-in";
import { config } from "@/lib/platform/config";

const claimsSchema = z.object({ sub: z.string(), sessionVersion: z.number() });

export const SIGN_IN_SECONDS = 30 * 24 * 3600;

/** A browser drops a secure cookie that arrives over plain HTTP, so the public address decides. */
export function signInCookie(): CookieOption {
  const secure = config().url.startsWith("https:");
  return {
    name: `${secure ? "__Host-" : ""}proofline.sign-in`,
    options: { httpOnly: true, sameSite: "lax", path: "/", secure },
  };
}

export function claimsOf({ id, sessionVersion }: SignIn): z.infer<typeof claimsSchema> {
  return { sub: id, sessionVersion };
}

/** An empty answer that replaces the browser's cookie. */
export async function signInAnew(signIn: SignIn): Promise<Response> {
  const { name, options } = signInCookie();
  const value = await encode({ token: claimsOf(signIn), secret: config().signInSecret, maxAge: SIGN_IN_SECONDS });
  const response = new NextResponse(null, { status: 204 });
  response.cookies.set(name, value, { ...options, maxAge: SIGN_IN_SECONDS });
  return response;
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
