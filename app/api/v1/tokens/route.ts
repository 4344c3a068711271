import { authenticate, readJson, route } from "@/app/api/_http";
import { parseInput } from "@/app/api/_http/input";
import { refuseOtherOrigin } from "@/app/api/_http/origin";
import { credentialsSchema, newTokenSchema } from "@/lib/contracts/accounts";
import { identifyByPassword } from "@/lib/operations/accounts/identify-by-password";
import { createToken } from "@/lib/operations/tokens/create-token";
import { listTokens } from "@/lib/operations/tokens/list-tokens";

export const GET = route(async (request) => Response.json({ tokens: await listTokens(await authenticate(request)) }));

export const POST = route(async (request) => {
  refuseOtherOrigin(request.headers.get("origin"));
  const { name, email, password } = await readJson(request, newTokenSchema);
  const actor =
    email === undefined && password === undefined
      ? await authenticate(request)
      : await identifyByPassword(parseInput({ email, password }, credentialsSchema));
  return Response.json(await createToken(actor, name), { status: 201 });
});
