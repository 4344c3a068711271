"use client";

import { useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import Link from "next/link";
import { notFound, usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { PageHeading } from "@/app/_shell/page-parts";
import { Shell } from "@/app/_shell/shell";
import { Button } from "@/app/_ui/button";
import { CopyButton } from "@/app/_ui/copy-button";
import { Dialog } from "@/app/_ui/dialog";
import { GitCommands } from "@/app/_ui/git-commands";
import { ImportNotes } from "@/app/_ui/import-notes";
import { queries } from "@/app/_ui/queries";
import { Loaded } from "@/app/_ui/states";
import { Tag } from "@/app/_ui/tag";
import { TryItButton } from "@/app/_ui/try-it-button";
import { useCan } from "@/app/_ui/use-can";
import { isAppError } from "@/lib/contracts/errors";
import type { ProjectView } from "@/lib/contracts/projects";
import { ProjectContext } from "./project-context";

export function ProjectFrame({ projectId, children }: { projectId: string; children: ReactNode }): ReactNode {
  const query = useQuery(queries.project(projectId));
  if (isAppError(query.error) && query.error.code === "not_found") notFound();
  return (
    <Shell orgId={query.data?.orgId} crumbs={query.data ? [{ label: query.data.name }] : []}>
      <Loaded query={query}>
        {(project) => (
          <ProjectContext value={project}>
            <PageHeading
              title={project.name}
              detail={project.demo && <Tag>Demo</Tag>}
              actions={
                <>
                  <CloneAddress cloneUrl={project.cloneUrl} />
                  {project.headCommit && (
                    <TryItButton orgId={project.orgId} projectId={project.id} commit={project.headCommit} />
                  )}
                </>
              }
            />
            <ImportNotes projectId={project.id} className="mb-4" />
            <Tabs project={project} />
            <div>{children}</div>
          </ProjectContext>
        )}
      </Loaded>
    </Shell>
  );
}

function CloneAddress({ cloneUrl }: { cloneUrl: string }): ReactNode {
  return (
    <>
      <code className="mono text-text-3 truncate">{cloneUrl}</code>
      <CopyButton text={cloneUrl} label="Copy the clone address" />
      <Dialog title="Clone this project" trigger={<Button icon={Download}>Clone</Button>}>
        <GitCommands commands={[`git clone ${cloneUrl}`]} />
      </Dialog>
    </>
  );
}

function Tabs({ project }: { project: ProjectView }): ReactNode {
  const path = usePathname();
  const mayChange = useCan(project.orgId, "project.change");
  const home = `/projects/${project.id}`;
  const tab = (href: string, label: string) => (
    <Link
      href={href}
      aria-current={href === path ? "page" : undefined}
      className="text-text-3 hover:text-text aria-[current]:border-text aria-[current]:text-text -mb-px border-b-2 border-transparent py-2 font-medium"
    >
      {label}
    </Link>
  );
  return (
    <nav aria-label="Project" className="-mt-1 mb-6 flex gap-5 border-b">
      {tab(home, "Runs")}
      {tab(`${home}/files`, "Files")}
      {tab(`${home}/environment`, "Environment")}
      {mayChange && tab(`${home}/settings`, "Settings")}
    </nav>
  );
}
