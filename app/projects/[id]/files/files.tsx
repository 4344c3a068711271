"use client";

import { useQuery } from "@tanstack/react-query";
import { FolderOpen, GitBranch } from "lucide-react";
import Link from "next/link";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Card } from "@/app/_shell/page-parts";
import { shortCommit } from "@/app/_ui/format";
import { PushCommands } from "@/app/_ui/git-commands";
import { queries } from "@/app/_ui/queries";
import { Empty, Loaded } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import { useProject } from "../project-context";
import { PathContents, pathLink } from "./path-contents";

export function Files(): ReactNode {
  const { headCommit } = useProject();
  return headCommit ? <Browser commit={headCommit} /> : <EmptyRepository />;
}

function EmptyRepository(): ReactNode {
  const { orgId, cloneUrl } = useProject();
  const mayPush = useCan(orgId, "project.push");
  return (
    <Card>
      <Empty icon={FolderOpen} title="The repository is empty">
        Files appear here once a run is merged, or a branch is pushed.
      </Empty>
      {mayPush && (
        <div className="border-t p-5">
          <PushCommands cloneUrl={cloneUrl} />
        </div>
      )}
    </Card>
  );
}

function Browser({ commit }: { commit: string }): ReactNode {
  const { id, name, defaultBranch } = useProject();
  const path = useSearchParams().get("path") ?? "";
  const contents = useQuery(queries.path(id, commit, path));
  const parts = path.split("/").filter(Boolean);
  return (
    <Card>
      <div className="bg-sunken mono flex min-h-10 flex-wrap items-center justify-between gap-x-4 border-b px-4 py-2">
        <nav aria-label="Path" className="text-text-3 wrap-anywhere">
          {[name, ...parts].map((part, depth) =>
            depth < parts.length ? (
              <span key={depth}>
                <Link href={pathLink(parts.slice(0, depth).join("/"))} className="link">
                  {part}
                </Link>
                {" / "}
              </span>
            ) : (
              <span key={depth} aria-current="page" className="text-text font-medium">
                {part}
              </span>
            ),
          )}
        </nav>
        <p className="text-text-3 flex items-center gap-1.5 wrap-anywhere">
          <GitBranch size={13} /> {defaultBranch} at {shortCommit(commit)}
        </p>
      </div>
      <Loaded query={contents}>{(view) => <PathContents view={view} />}</Loaded>
    </Card>
  );
}
