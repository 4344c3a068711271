import type { ReactNode } from "react";
import { shortCommit } from "@/app/_ui/format";
import { PushCommands } from "@/app/_ui/git-commands";
import { ProgressMark } from "@/app/_ui/marks";
import type { ProjectView } from "@/lib/contracts/projects";

export function FirstPush({ project: { cloneUrl, defaultBranch, headCommit } }: { project: ProjectView }): ReactNode {
  return (
    <div className="p-5">
      <p role="status" className="text-heading flex items-center gap-2 font-semibold">
        <ProgressMark state={headCommit ? "done" : "waiting"} />
        {headCommit ? "Your push has arrived" : "Waiting for your push"}
      </p>
      <div className="mt-1">
        {headCommit ? (
          <p className="text-text-2">
            The run will start from <code className="mono">{defaultBranch}</code> at{" "}
            <code className="mono">{shortCommit(headCommit)}</code>.
          </p>
        ) : (
          <PushCommands cloneUrl={cloneUrl} />
        )}
      </div>
    </div>
  );
}
