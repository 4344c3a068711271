import { authenticate, route } from "@/app/api/_http";
import { getAccount } from "@/lib/operations/accounts/get-account";

export const GET = route(async (request) => Response.json(await getAccount(await authenticate(request))));
