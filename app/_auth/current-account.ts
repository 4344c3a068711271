import { headers } from "next/headers";
import { cache } from "react";
import type { AccountView } from "@/lib/contracts/accounts";
import { getAccount } from "@/lib/operations/accounts/get-account";
import { signedInActor } from "./cookie";

/** For server components: who is signed in, looked up once per request. */
export const currentAccount = cache(async (): Promise<AccountView | null> => {
  const actor = await signedInActor(await headers());
  return actor && getAccount(actor);
});
