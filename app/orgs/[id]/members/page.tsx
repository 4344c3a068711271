import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageWithId, requireMember } from "@/app/_shell/require-account";
import { Shell } from "@/app/_shell/shell";
import { config } from "@/lib/platform/config";
import { Members } from "./members";

const title = "Members";
export const metadata: Metadata = { title };

export default async function Page(page: PageWithId): Promise<ReactNode> {
  const orgId = await requireMember(page, "/members");
  return (
    <Shell orgId={orgId} crumbs={[{ label: title }]}>
      <Members orgId={orgId} hasMail={config().smtp !== null} />
    </Shell>
  );
}
