import { ArrowRight, FileDiff } from "lucide-react";
import type { ReactNode } from "react";
import { Segmented } from "@/app/_ui/segmented";
import { Empty, Loaded } from "@/app/_ui/states";
import { ThreadList } from "../_review/thread-card";
import { Commit } from "../_run/short-names";
import { FileChange } from "./file-change";
import { onFileKey } from "./file-keys";
import type { DiffState } from "./use-diff";

const RANGES = [
  { value: "all", label: "All changes" },
  { value: "since", label: "Since my last look" },
] as const;

export function Diff({ diff }: { diff: DiffState }): ReactNode {
  const { changes, files, otherThreads, lastLook, sinceLastLook, noteLook, toggleSeen } = diff;
  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col" onPointerDown={noteLook} onFocus={noteLook}>
      {changes.data && changes.data.from !== changes.data.to && (
        <div className="flex min-h-11 shrink-0 flex-wrap items-center justify-between gap-x-3 border-b py-1 pr-4 pl-2">
          {lastLook ? (
            <Segmented
              label="Which changes"
              options={RANGES}
              value={sinceLastLook ? "since" : "all"}
              onChange={(range) => diff.setSinceLastLook(range === "since")}
            />
          ) : (
            <h2 className="pl-2 font-semibold">All changes</h2>
          )}
          <span className="text-text-3 flex items-center gap-1.5 pl-2">
            <Commit>{changes.data.from}</Commit>
            <ArrowRight size={12} role="img" aria-label="to" />
            <span className="text-text">
              <Commit>{changes.data.to}</Commit>
            </span>
          </span>
        </div>
      )}
      <div className="relative min-h-0 flex-1 overflow-y-auto" onKeyDown={(event) => onFileKey(event, toggleSeen)}>
        <Loaded query={changes}>
          {({ from, to }) =>
            files.length > 0 ? (
              files.map((shown) => (
                <FileChange
                  key={shown.file.path}
                  {...shown}
                  from={from}
                  to={to}
                  onSeen={() => toggleSeen(shown.file.path)}
                />
              ))
            ) : (
              <Empty icon={FileDiff} title={from === to ? "Nothing has merged" : "No file differs"}>
                A task’s changes appear here once they have passed review and the checks.
              </Empty>
            )
          }
        </Loaded>
        {otherThreads.length > 0 && (
          <div className="space-y-2 p-4">
            <h2 className="font-semibold">Other comments</h2>
            <ThreadList away threads={otherThreads} />
          </div>
        )}
      </div>
    </div>
  );
}
