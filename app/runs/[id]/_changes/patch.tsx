import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { MessageSquarePlus } from "lucide-react";
import { Fragment, memo, type ReactNode, useCallback, useMemo } from "react";
import { useDrafts } from "@/app/_ui/review/drafts";
import { useCan } from "@/app/_ui/use-can";
import { ThreadList } from "../_review/thread-card";
import { useRun } from "../_run/run-context";
import { anchorOf, type DiffLine, type Ends, hunksOf, lineOf } from "./diff-lines";
import type { Token } from "./highlight";
import type { ShownFile } from "./use-diff";

const LOOKS = {
  add: "border-accent bg-accent-soft",
  del: "border-control bg-hover text-text-2",
  normal: "border-transparent",
};
const SIGNS = { add: "+", del: "−", normal: "" };
const NUMBER = "text-text-3 w-8 text-right @md:w-10";
const GUTTER = "relative flex shrink-0 items-start select-none";
const THREADS = "bg-sunken px-3 py-2.5 @2xl:pl-27";

type PatchProps = Pick<ShownFile, "file" | "threads"> & Ends & { readOnly?: boolean };

export function Patch({ file, threads, from, to, readOnly = false }: PatchProps): ReactNode {
  const run = useRun();
  const mayComment = useCan(run.orgId, "run.review") && !readOnly;
  const { begin } = useDrafts(run.id);
  const hunks = useMemo(() => hunksOf(file.patch ?? ""), [file.patch]);
  const { data: highlight } = useQuery({ queryKey: ["highlighter"], queryFn: loadHighlighter, staleTime: Infinity });
  const tokens = useMemo(() => highlight?.(file.path, hunks), [highlight, file.path, hunks]);
  const comment = useCallback((line: DiffLine) => begin(anchorOf(line, file, { from, to })), [begin, file, from, to]);

  const lines = hunks.flat();
  const places = threads.map(({ anchor }) =>
    anchor.kind === "line" ? lineOf(anchor, lines, { from, to }) : undefined,
  );
  const under = (line?: DiffLine) => threads.filter((_, index) => places[index] === line);
  return (
    <>
      <ThreadList away threads={under(undefined)} className={clsx(THREADS, "border-b")} />
      <div className="mono py-1 leading-5">
        {hunks.map((hunk, index) => (
          <Fragment key={index}>
            {index > 0 && <div className="my-1 border-t border-dashed" />}
            {hunk.map((line) => (
              <Fragment key={`${line.old} ${line.new}`}>
                <Line
                  line={line}
                  tokens={tokens?.get(line)}
                  first={line === lines[0]}
                  onComment={mayComment ? comment : undefined}
                />
                {places.includes(line) && <ThreadList threads={under(line)} className={clsx(THREADS, "border-y")} />}
              </Fragment>
            ))}
          </Fragment>
        ))}
      </div>
    </>
  );
}

/** Its grammars are large, so they come only once a diff is on screen. */
async function loadHighlighter() {
  return (await import("./highlight")).highlight;
}

interface LineProps {
  line: DiffLine;
  tokens?: Token[];
  /** Tab stops once in a file. The arrows do the rest. */
  first: boolean;
  onComment?: (line: DiffLine) => void;
}

const Line = memo(function Line({ line, tokens, first, onComment }: LineProps): ReactNode {
  const gutter = (
    <>
      <span className={NUMBER}>{line.old}</span>
      <span className={NUMBER}>{line.new}</span>
      <span className={clsx("w-7 text-center", line.type === "add" && "text-accent")}>{SIGNS[line.type]}</span>
    </>
  );
  return (
    <div className={clsx("group/line flex border-l-2 pr-3", LOOKS[line.type])}>
      {onComment ? (
        <button
          type="button"
          data-line
          tabIndex={first ? 0 : -1}
          aria-label={`Comment on ${line.new ? `line ${line.new}` : `removed line ${line.old}`}`}
          className={clsx(GUTTER, "group/gutter -outline-offset-2")}
          onClick={() => onComment(line)}
        >
          {gutter}
          <span className="rounded-tag bg-accent text-on-accent absolute top-0 right-1 hidden size-5 place-items-center group-hover/line:grid group-focus-visible/gutter:grid">
            <MessageSquarePlus size={12} />
          </span>
        </button>
      ) : (
        <span className={GUTTER}>{gutter}</span>
      )}
      <span className="min-w-0 wrap-anywhere whitespace-pre-wrap">
        {tokens?.map(({ text, look }, index) => (
          <span key={index} className={look || undefined}>
            {text}
          </span>
        )) ?? line.text}
        {line.unended && <span className="text-text-3 block select-none">No line end at the end of the file</span>}
      </span>
    </div>
  );
});
