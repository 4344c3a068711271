import clsx from "clsx";
import parseDiff from "parse-diff";
import { Fragment, memo, type ReactNode } from "react";

const LOOKS = {
  add: "border-accent bg-accent-soft",
  del: "border-control bg-hover text-text-2",
  normal: "border-transparent",
};
const SIGNS = { add: "+", del: "−", normal: "" };
const NUMBER = "text-text-3 w-8 shrink-0 text-right select-none @md:w-10";

export const Patch = memo(function Patch({ patch }: { patch: string }): ReactNode {
  const chunks = parseDiff(patch).flatMap((file) => file.chunks);
  return (
    <div className="mono py-1 leading-5">
      {chunks.map((chunk, index) => (
        <Fragment key={index}>
          {index > 0 && <div className="my-1 border-t border-dashed" />}
          {chunk.changes.map((change, line) => (
            <Line key={line} change={change} />
          ))}
        </Fragment>
      ))}
    </div>
  );
});

function Line({ change }: { change: parseDiff.Change }): ReactNode {
  const { type, content } = change;
  if (content.startsWith("\\")) return <div className="text-text-3 px-4">No line end at the end of the file</div>;
  return (
    <div className={clsx("flex border-l-2 pr-3", LOOKS[type])}>
      <span className={NUMBER}>{type === "normal" ? change.ln1 : type === "del" && change.ln}</span>
      <span className={NUMBER}>{type === "normal" ? change.ln2 : type === "add" && change.ln}</span>
      <span className={clsx("w-7 shrink-0 text-center select-none", type === "add" && "text-accent")}>
        {SIGNS[type]}
      </span>
      <span className="min-w-0 wrap-anywhere whitespace-pre-wrap">{content.slice(1)}</span>
    </div>
  );
}
