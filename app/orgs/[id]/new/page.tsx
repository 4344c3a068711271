import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageWithId, requireMember } from "@/app/_shell/require-account";
import { Shell } from "@/app/_shell/shell";
import { NewProject } from "./new-project";

const title = "New project";
export const metadata: Metadata = { title };

export default async function Page(page: PageWithId): Promise<ReactNode> {
  const orgId = await requireMember(page, "/new");
  return (
    <Shell orgId={orgId} crumbs={[{ label: title }]}>
      <NewProject orgId={orgId} />
    </Shell>
  );
}
