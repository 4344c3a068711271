import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { queries } from "./queries";

/** What of the repository is missing in sessions. Shows nothing when all of it is there. */
export function ImportNotes({ projectId, className }: { projectId: string; className: string }): ReactNode {
  const notes = useQuery(queries.project(projectId)).data?.importNotes ?? [];
  if (notes.length === 0) return null;
  return (
    <div role="note" className={clsx("rounded-card bg-person-soft text-person flex gap-2 px-3 py-2", className)}>
      <TriangleAlert size={14} className="mt-0.75 shrink-0" />
      <ul className="min-w-0 space-y-1 wrap-anywhere">
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </div>
  );
}
