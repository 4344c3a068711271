import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageWithId, requireAccount } from "@/app/_shell/require-account";
import { ProjectRuns } from "./project-runs";

export const metadata: Metadata = { title: "Project runs" };

export default async function Page({ params }: PageWithId): Promise<ReactNode> {
  await requireAccount(`/projects/${(await params).id}`);
  return <ProjectRuns />;
}
