import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageWithId, requireAccount } from "@/app/_shell/require-account";
import { ExportAndDelete } from "./export-and-delete";
import { GitHostSettings } from "./git-host/git-host-settings";
import { PipelineSettings } from "./pipelines/pipeline-settings";
import { ProjectSettings } from "./project-settings";
import { UpstreamSettings } from "./upstream-settings";

export const metadata: Metadata = { title: "Project settings" };

export default async function Page({ params }: PageWithId): Promise<ReactNode> {
  await requireAccount(`/projects/${(await params).id}/settings`);
  return (
    <>
      <ProjectSettings />
      <UpstreamSettings />
      <GitHostSettings />
      <PipelineSettings />
      <ExportAndDelete />
    </>
  );
}
