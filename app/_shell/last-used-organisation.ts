import { cookies } from "next/headers";
import { LAST_ORGANISATION_COOKIE } from "@/app/_ui/last-organisation";
import type { AccountView } from "@/lib/contracts/accounts";

export async function lastUsedOrganisation({ organisations }: AccountView): Promise<string | undefined> {
  const remembered = (await cookies()).get(LAST_ORGANISATION_COOKIE)?.value;
  return (organisations.find(({ id }) => id === remembered) ?? organisations[0])?.id;
}
