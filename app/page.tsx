import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { currentAccount } from "./_auth/current-account";
import { Landing } from "./_landing/landing";
import { lastUsedOrganisation } from "./_shell/last-used-organisation";

export default async function Page(): Promise<ReactNode> {
  const account = await currentAccount();
  if (!account) return <Landing />;
  redirect(`/orgs/${(await lastUsedOrganisation(account)) ?? "new"}`);
}
