import type { ReactNode } from "react";
import { shortCommit } from "@/lib/core/text";

export function Commit({ children }: { children: string }): ReactNode {
  return <span className="mono">{shortCommit(children)}</span>;
}

/** A task's or a criterion's id, before its title. */
export function ShortId({ children }: { children: string }): ReactNode {
  return <span className="mono text-text-3 max-w-24 shrink-0 truncate font-normal">{children}</span>;
}
