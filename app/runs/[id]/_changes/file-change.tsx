import type { ReactNode } from "react";
import { Tag } from "@/app/_ui/tag";
import type { ChangedFile } from "@/lib/contracts/runs";
import { Disclosure } from "../_run/disclosure";
import { capitalised } from "../_run/words";
import type { ListedFile } from "./order-files";
import { Patch } from "./patch";

export function FileChange({ file, test, folded }: ListedFile): ReactNode {
  return (
    <Disclosure
      openAtFirst={!folded}
      summaryClassName="bg-sunken sticky top-0 z-10 min-h-9 border-b px-4 py-1.5 [&>svg]:order-first"
      summary={
        <>
          <span className="mono min-w-0 font-medium wrap-anywhere">
            {file.oldPath && file.status === "renamed" && <span className="text-text-3">{file.oldPath} → </span>}
            {file.path}
          </span>
          {test && <Tag tone={test === "changed" ? "person" : "neutral"}>{capitalised(test)} test</Tag>}
          {file.status !== "modified" && test !== "new" && <Tag>{capitalised(file.status)}</Tag>}
          <span className="ml-auto shrink-0">{file.binary ? <Tag>Binary</Tag> : <LineCounts {...file} />}</span>
        </>
      }
    >
      <div className="border-b">
        {file.patch ? <Patch patch={file.patch} /> : <p className="text-text-3 px-4 py-3">{whyNoLines(file)}</p>}
      </div>
    </Disclosure>
  );
}

export function LineCounts({ additions, deletions }: Pick<ChangedFile, "additions" | "deletions">): ReactNode {
  return (
    <span className="text-detail text-text-3">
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
