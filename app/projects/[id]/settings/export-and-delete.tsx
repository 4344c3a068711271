"use client";

import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { DeleteSection } from "@/app/_shell/delete-section";
import { Section } from "@/app/_shell/page-parts";
import { api } from "@/app/_ui/api";
import { DownloadLink } from "@/app/_ui/button";
import { useCan } from "@/app/_ui/use-can";
import { useProject } from "../project-context";

export function ExportAndDelete(): ReactNode {
  const { id, orgId, name } = useProject();
  const mayExport = useCan(orgId, "project.export");
  const mayDelete = useCan(orgId, "project.delete");
  return (
    <>
      {mayExport && (
        <Section
          title="Export"
          description="One archive: the repository as a git bundle, and the settings and every run as JSON."
        >
          <DownloadLink href={api.projectExportUrl(id)} icon={Download}>
            Export project
          </DownloadLink>
        </Section>
      )}
      {mayDelete && (
        <DeleteSection
          what="project"
          name={name}
          description="Its runs are cancelled. Its repository, runs, evidence and learnings are removed."
          onDelete={(typed) => api.deleteProject(id, typed)}
        />
      )}
    </>
  );
}
