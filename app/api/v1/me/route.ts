import { serve } from "@/app/api/_http";
import { changeAccount } from "@/lib/operations/accounts/change-account";
import { getAccount } from "@/lib/operations/accounts/get-account";

export const GET = serve("GET /me", ({ actor }) => getAccount(actor));

export const PATCH = serve("PATCH /me", ({ actor, body }) => changeAccount(actor, body));
