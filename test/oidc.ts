import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

const HOUR = 3600;

/**
 * A real OpenID Connect provider on loopback, whose client is the Proofline at `publicUrl`. It has no pages: whoever
 * arrives is signed in with the claims in `visitor`.
 */
export async function startOidcProvider(publicUrl: string) {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const [clientId, clientSecret] = ["proofline", randomUUID()];
  const oidc = {
    settings: { issuer, clientId, clientSecret, name: "Example ID" },
    visitor: null,
    stop: () => void server.close().closeAllConnections(),
  };

  const provider = new Provider(issuer, {
    clients: [
      { client_id: clientId, client_secret: clientSecret, redirect_uris: [`${publicUrl}/api/auth/callback/oidc`] },
    ],
    jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
    cookies: { keys: [randomUUID()] },
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: HOUR, Grant: HOUR, IdToken: HOUR, Interaction: HOUR, Session: HOUR },
    findAccount: (_, accountId) => ({ accountId, claims: () => oidc.visitor }),
  });

  const serve = provider.callback();
  server.on("request", async (request, response) => {
    if (!request.url.startsWith("/interaction/")) return serve(request, response);
    const accountId = oidc.visitor.sub;
    const grant = new provider.Grant({ accountId, clientId });
    grant.addOIDCScope("openid email profile");
    const consent = { grantId: await grant.save() };
    await provider.interactionFinished(request, response, { login: { accountId }, consent });
  });
  return oidc;
}
