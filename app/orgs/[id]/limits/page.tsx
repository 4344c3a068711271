import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageWithId, requireMember } from "@/app/_shell/require-account";
import { Shell } from "@/app/_shell/shell";
import { Limits } from "./limits";

const title = "Limits";
export const metadata: Metadata = { title };

export default async function Page(page: PageWithId): Promise<ReactNode> {
  const orgId = await requireMember(page, "/limits");
  return (
    <Shell orgId={orgId} crumbs={[{ label: title }]}>
      <Limits orgId={orgId} />
    </Shell>
  );
}
