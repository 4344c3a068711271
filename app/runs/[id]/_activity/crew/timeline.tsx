import clsx from "clsx";
import type { ReactNode } from "react";
import { formatTime } from "@/app/_ui/format";
import { type Part, SEAT_NAMES, type TimelineView } from "@/lib/contracts/crew";
import { CycleBand } from "./cycle-band";
import { entriesOf, type Note } from "./entries";

const COLUMNS: Record<Part, string> = {
  design: "@2xl:col-start-1",
  implementation: "@2xl:col-start-2",
  tests: "@2xl:col-start-3",
};

/** Time runs down, and each note stands under its agent's lane. */
export function Timeline({ timeline }: { timeline: TimelineView }): ReactNode {
  const entries = entriesOf(timeline);
  return (
    // Reversed, so that the browser itself keeps it at the end until someone scrolls.
    <div
      role="log"
      aria-label="Timeline"
      tabIndex={0}
      className="text-detail text-text-2 flex max-h-72 shrink-0 flex-col-reverse overflow-y-auto border-t py-1 -outline-offset-2"
    >
      {entries.length === 0 ? (
        <p className="text-text-3 px-3.5 py-2">Signals and peer reviews appear here, in their order.</p>
      ) : (
        <ol>
          {entries.map((entry, index) => (
            <li key={`${entry.at} ${index}`} className={clsx("part" in entry && "grid grid-cols-1 @2xl:grid-cols-3")}>
              {"part" in entry ? <NoteView note={entry} /> : <CycleBand cycle={entry.cycle} />}
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}

function NoteView({ note: { at, part, title, text } }: { note: Note }): ReactNode {
  return (
    <p className={clsx("border-control mx-3.5 my-1 border-l-2 pl-2 wrap-anywhere", COLUMNS[part])}>
      <span className="text-text-3 float-right ml-2">{formatTime(at)}</span>
      <span className="text-text font-medium">
        <span className="@2xl:sr-only">{SEAT_NAMES[part]}: </span>
        {title}.
      </span>{" "}
      {text}
    </p>
  );
}
