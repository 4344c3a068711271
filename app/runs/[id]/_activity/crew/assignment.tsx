import type { ReactNode } from "react";
import { Dialog } from "@/app/_ui/dialog";
import { Markdown } from "@/app/_ui/markdown";
import { type CrewView, SEAT_NAMES } from "@/lib/contracts/crew";

interface AssignmentProps {
  member: CrewView["members"][number];
  interfaces: string | null;
}

/** Its first lines, which open to the whole. */
export function Assignment({ member: { part, assignment }, interfaces }: AssignmentProps): ReactNode {
  return (
    <Dialog
      wide
      title={`Assignment: ${SEAT_NAMES[part]}`}
      description="What this agent builds, the files that it owns, and what it has agreed with the others."
      trigger={
        <button
          type="button"
          className="text-detail text-text-2 hover:text-text mt-1.5 block w-full text-left underline-offset-2 hover:underline"
        >
          <span className="line-clamp-2 min-h-9 wrap-anywhere">{assignment.work}</span>
        </button>
      }
    >
      <div className="space-y-1.5 wrap-anywhere">
        <Markdown>{assignment.work}</Markdown>
        <h3 className="pt-2 font-semibold">Files</h3>
        <p className="mono whitespace-pre-line">{assignment.files.join("\n") || "None of its own"}</p>
        <h3 className="pt-2 font-semibold">Interfaces</h3>
        <Markdown>{interfaces ?? ""}</Markdown>
      </div>
    </Dialog>
  );
}
