import clsx from "clsx";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { formatTime } from "@/app/_ui/format";
import type { BoardView } from "@/lib/contracts/boards";

/** A reversed column keeps its end in view as it grows, until the reader scrolls back. */
export function CoordinationLog({ log }: Pick<BoardView, "log">): ReactNode {
  return (
    <div
      role="log"
      aria-label="Coordination log"
      tabIndex={0}
      className="flex max-h-64 flex-col-reverse overflow-y-auto border-b -outline-offset-2"
    >
      <ol className="text-detail space-y-1 px-4 py-3">
        {log.map(({ at, text, warning }, index) => (
          <li key={index} className="flex gap-2.5">
            <time dateTime={at} className="text-text-3 shrink-0 tabular-nums">
              {formatTime(at)}
            </time>
            {warning && <TriangleAlert size={13} role="img" aria-label="Warning" className="mt-0.5 -mr-1" />}
            <span className={clsx("min-w-0 wrap-anywhere", !warning && "text-text-2")}>{text}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}
