import { authenticate, serve } from "@/app/api/_http";
import { parseInput } from "@/app/api/_http/input";
import { credentialsSchema } from "@/lib/contracts/accounts";
import { identifyByPassword } from "@/lib/operations/accounts/identify-by-password";
import { createToken } from "@/lib/operations/tokens/create-token";
import { listTokens } from "@/lib/operations/tokens/list-tokens";

export const GET = serve("GET /tokens", ({ actor, query }) => listTokens(actor, query));

export const POST = serve("POST /tokens", async ({ request, body: { email, password, ...token } }) => {
  const actor =
    email === undefined && password === undefined
      ? await authenticate(request)
      : await identifyByPassword(parseInput({ email, password }, credentialsSchema));
  return createToken(actor, token);
});
