import type { OAuthConfig } from "next-auth/providers/oauth";
import { z } from "zod";
import { emailSchema } from "@/lib/contracts/accounts";
import { oneLine, storableText } from "@/lib/core/text";
import type { ProviderProfile } from "@/lib/operations/accounts/identify-by-provider";
import { type Config, config, type OAuthClient } from "@/lib/platform/config";

const HTTP_OPTIONS = { timeout: 10_000 };

const GITHUB = { site: "https://github.com", api: "https://api.github.com" };

const gitHubUserSchema = z.object({ id: z.number(), login: z.string(), name: z.string().nullish() });
const gitHubEmailsSchema = z.array(z.object({ email: z.string(), primary: z.boolean(), verified: z.boolean() }));

const claimsSchema = z.object({
  sub: z.string(),
  name: z.string().nullish(),
  email: z.string().nullish(),
  // Some providers send it as a string.
  email_verified: z.union([z.boolean(), z.stringbool()]).catch(false),
});

type Provider = OAuthConfig<ProviderProfile>;

/** Those that the operator has set up. Each hands next-auth a `ProviderProfile` in place of its own. */
export function signInProviders(): Provider[] {
  const { github, oidc } = config();
  return [...(github ? [gitHubProvider(github)] : []), ...(oidc ? [oidcProvider(oidc)] : [])];
}

/** next-auth's own GitHub provider takes an address without asking whether it is verified. */
export function gitHubProvider(credentials: OAuthClient, { site, api } = GITHUB): Provider {
  return {
    ...common(credentials),
    id: "github",
    name: "GitHub",
    issuer: `${site}/login/oauth`,
    authorization: { url: `${site}/login/oauth/authorize`, params: { scope: "read:user user:email" } },
    token: `${site}/login/oauth/access_token`,
    checks: ["state"],
    userinfo: {
      async request({ client, tokens }) {
        const read = async (path: string): Promise<unknown> =>
          JSON.parse(String((await client.requestResource(api + path, tokens.access_token ?? "")).body));
        const { id, login, name } = gitHubUserSchema.parse(await read("/user"));
        const emails = gitHubEmailsSchema.parse(await read("/user/emails"));
        return profileOf(site, String(id), name || login, emails.find((each) => each.primary && each.verified)?.email);
      },
    },
  };
}

function oidcProvider({ issuer, name, ...credentials }: NonNullable<Config["oidc"]>): Provider {
  const base = issuer.replace(/\/$/, "");
  return {
    ...common(credentials),
    id: "oidc",
    name,
    wellKnown: `${base}/.well-known/openid-configuration`,
    authorization: { params: { scope: "openid email profile" } },
    idToken: true,
    checks: ["pkce", "state", "nonce"],
    userinfo: {
      async request({ client, tokens }) {
        // next-auth passes openid-client's own token set, which its types describe only in part.
        const tokenSet = tokens as Exclude<Parameters<typeof client.userinfo>[0], string>;
        // A provider may keep the address out of the ID token.
        const told = tokenSet.claims().email_verified === undefined ? client.userinfo(tokenSet) : tokenSet.claims();
        const { sub, name, email, email_verified } = claimsSchema.parse(await told);
        return profileOf(base, sub, name || email || sub, email_verified ? email : null);
      },
    },
  };
}

function common(credentials: OAuthClient): Pick<Provider, "type" | "httpOptions" | "profile"> & OAuthClient {
  return { ...credentials, type: "oauth", httpOptions: HTTP_OPTIONS, profile: ({ subject }) => ({ id: subject }) };
}

function profileOf(issuer: string, subject: string, name: string, verifiedEmail: unknown): ProviderProfile {
  return {
    issuer,
    subject,
    name: oneLine(storableText(name), 100),
    verifiedEmail: emailSchema.safeParse(verifiedEmail).data ?? null,
  };
}
