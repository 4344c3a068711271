import { type ReactNode, useState } from "react";
import { Tag } from "@/app/_ui/tag";
import type { ChangedFile } from "@/lib/contracts/run-records";
import { counted } from "@/lib/core/text";
import { ThreadList } from "../_review/thread-card";
import { Chevron } from "../_run/disclosure";
import { capitalised } from "../_run/words";
import type { Ends } from "./diff-lines";
import { Patch } from "./patch";
import type { ShownFile } from "./use-diff";

export function FileChange(props: ShownFile & Ends & { onSeen: () => void }): ReactNode {
  const { file, test, folded, seen, threads, from, to, onSeen } = props;
  // Marking a file as seen, or unmarking it, overrides how it was folded by hand before.
  const [chosen, setChosen] = useState<{ open: boolean; seen: boolean }>();
  const open = chosen?.seen === seen ? chosen.open : !seen && (!folded || threads.length > 0);
  return (
    <div role="group" aria-label={file.path} data-file={file.path}>
      <div className="bg-sunken sticky top-0 z-10 flex min-h-9 items-center border-b pr-4">
        <button
          type="button"
          aria-expanded={open}
          className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 px-4 py-2 text-left -outline-offset-2"
          onClick={() => setChosen({ open: !open, seen })}
        >
          <Chevron open={open} />
          <span className="mono max-w-[calc(100%-2rem)] font-medium wrap-anywhere">
            {file.oldPath && <span className="text-text-3">{file.oldPath} → </span>}
            {file.path}
          </span>
          {test && <Tag tone={test === "changed" ? "person" : "neutral"}>{capitalised(test)} test</Tag>}
          {file.status !== "modified" && test !== "new" && <Tag>{capitalised(file.status)}</Tag>}
          {!open && threads.length > 0 && <Tag>{counted(threads.length, "comment")}</Tag>}
          <span className="ml-auto">{file.binary ? <Tag>Binary</Tag> : <LineCounts {...file} />}</span>
        </button>
        <label className="text-detail text-text-2 flex h-8 cursor-pointer items-center gap-1.5">
          <input type="checkbox" className="accent-accent size-3.5" checked={seen} onChange={onSeen} />
          Seen
        </label>
      </div>
      {open && (
        <div className="border-b">
          {file.patch ? (
            <Patch {...{ file, threads, from, to }} />
          ) : (
            <>
              <p className="text-text-3 px-4 py-3">{whyNoLines(file)}</p>
              <ThreadList away threads={threads} className="px-4 pb-3" />
            </>
          )}
        </div>
      )}
    </div>
  );
}

export function LineCounts({ additions, deletions }: Pick<ChangedFile, "additions" | "deletions">): ReactNode {
  return (
    <span className="text-detail text-text-3 shrink-0">
      {additions > 0 && `+${additions}`} {deletions > 0 && `−${deletions}`}
    </span>
  );
}

function whyNoLines({ binary, additions, deletions }: ChangedFile): string {
  if (binary) return "A binary file has no lines to show.";
  return additions + deletions > 0
    ? "This change is too large to show. Clone the branch to read it."
    : "No line changed.";
}
