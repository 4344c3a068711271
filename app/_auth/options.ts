import type { AuthOptions } from "next-auth";
import type { CredentialsConfig } from "next-auth/providers/credentials";
import { parseInput } from "@/app/api/_http/input";
import { explain } from "@/app/api/_http/route";
import { credentialsSchema } from "@/lib/contracts/accounts";
import type { SignIn } from "@/lib/operations/access";
import { identifyByPassword } from "@/lib/operations/accounts/identify-by-password";
import { identifyByProvider, type ProviderProfile } from "@/lib/operations/accounts/identify-by-provider";
import { config } from "@/lib/platform/config";
import { actorOfClaims, claimsOf, SIGN_IN_SECONDS, signInCookie } from "./cookie";
import { signInProviders } from "./providers";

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
  const sessionToken = signInCookie();
  return {
    secret: config().signInSecret,
    providers: [emailAndPassword, ...signInProviders()],
    session: { strategy: "jwt", maxAge: SIGN_IN_SECONDS },
    pages: { signIn: SIGN_IN_PAGE, error: SIGN_IN_PAGE },
    useSecureCookies: sessionToken.options.secure,
    cookies: { sessionToken },
    callbacks: {
      async signIn({ user, account, profile }) {
        if (account?.type !== "oauth") return true;
        try {
          // Only this callback can refuse with a reason, and only `user` is handed on to the next.
          Object.assign(user, await identifyByProvider(profile as ProviderProfile));
          return true;
        } catch (error) {
          // A code, because the page must not show words that anyone can put in its address.
          return `${config().url}${SIGN_IN_PAGE}?error=${explain(error).code}`;
        }
      },
      async jwt({ token, user, trigger }) {
        if (trigger === "signIn") return claimsOf(user as SignIn);
        // Throwing makes next-auth clear the cookie instead of renewing it.
        if (!(await actorOfClaims(token))) throw new Error("This sign-in has been ended.");
        return token;
      },
    },
  };
}
