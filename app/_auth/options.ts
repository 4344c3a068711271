import type { AuthOptions } from "next-auth";
import type { CredentialsConfig } from "next-auth/providers/credentials";
import { parseInput } from "@/app/api/_http/input";
import { explain } from "@/app/api/_http/route";
import { credentialsSchema } from "@/lib/contracts/accounts";
import { identifyByPassword } from "@/lib/operations/accounts/identify-by-password";
import { config } from "@/lib/platform/config";
import { actorOfClaims, signInCookie } from "./cookie";

export const SIGN_IN_PAGE = "/sign-in";

const emailAndPassword: CredentialsConfig = {
  id: "credentials",
  type: "credentials",
  name: "Email and password",
  credentials: { email: { type: "email" }, password: { type: "password" } },
  async authorize(form) {
    try {
      return await identifyByPassword(parseInput(form, credentialsSchema));
    } catch (error) {
      // next-auth hands the message of whatever is thrown here to the sign-in form.
      throw explain(error);
    }
  },
};

export function authOptions(): AuthOptions {
  const { name, secure } = signInCookie();
  return {
    secret: config().signInSecret,
    providers: [emailAndPassword],
    session: { strategy: "jwt" },
    pages: { signIn: SIGN_IN_PAGE, error: SIGN_IN_PAGE },
    useSecureCookies: secure,
    cookies: { sessionToken: { name, options: { httpOnly: true, sameSite: "lax", path: "/", secure } } },
    callbacks: {
      async jwt({ token, user, trigger }) {
        if (trigger === "signIn" && "sessionVersion" in user) return { ...token, sessionVersion: user.sessionVersion };
        // Throwing makes next-auth clear the cookie instead of renewing it.
        if (!(await actorOfClaims(token))) throw new Error("This sign-in has been ended.");
        return token;
      },
    },
  };
}
