import type { Metadata } from "next";
import type { ReactNode } from "react";
import { lastUsedOrganisation } from "@/app/_shell/last-used-organisation";
import { requireAccount } from "@/app/_shell/require-account";
import { Shell } from "@/app/_shell/shell";
import { config } from "@/lib/platform/config";
import { Account } from "./account";

const title = "Your account";
export const metadata: Metadata = { title };

export default async function Page(): Promise<ReactNode> {
  const account = await requireAccount("/account");
  return (
    <Shell orgId={await lastUsedOrganisation(account)} crumbs={[{ label: title }]}>
      <Account hasMail={config().smtp !== null} />
    </Shell>
  );
}
