import Link from "next/link";
import type { ReactNode } from "react";
import { useRun } from "../_run/run-context";
import { SECTION_HEADING } from "../_run/section-heading";

/** A parent's own sessions are few. Whoever looks for the agents at work is shown where they are. */
export function PartAtWork(): ReactNode {
  const part = useRun().manifest?.parts.find(({ status }) => status === "active");
  if (!part) return null;
  return (
    <p className={SECTION_HEADING}>
      <Link href={`/runs/${part.runId}?tab=activity`} className="link underline">
        Watch the sessions of part {part.number} on its own page
      </Link>
    </p>
  );
}
