import { authenticate, readJson, route } from "@/app/api/_http";
import { accountChangeSchema } from "@/lib/contracts/accounts";
import { changeAccount } from "@/lib/operations/accounts/change-account";
import { getAccount } from "@/lib/operations/accounts/get-account";

export const GET = route(async (request) => Response.json(await getAccount(await authenticate(request))));

export const PATCH = route(async (request) => {
  const actor = await authenticate(request);
  return Response.json(await changeAccount(actor, await readJson(request, accountChangeSchema)));
});
