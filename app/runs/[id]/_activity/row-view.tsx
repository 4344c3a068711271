import clsx from "clsx";
import {
  CornerDownRight,
  FilePlus,
  FileText,
  Globe,
  Info,
  ListTodo,
  type LucideIcon,
  MessageSquare,
  Pencil,
  Search,
  Terminal,
  Wrench,
} from "lucide-react";
import type { ReactNode } from "react";
import { formatDuration } from "@/app/_ui/format";
import { Markdown } from "@/app/_ui/markdown";
import { VerdictMark } from "@/app/_ui/marks";
import { counted } from "@/lib/core/text";
import { Chevron } from "../_run/disclosure";
import { Elapsed } from "../_run/elapsed";
import { Output, withoutTerminalCodes } from "../_run/output";
import { VERDICT_COLOURS, VERDICT_NAMES } from "../_run/words";
import type { CheckRow, Row, ToolRow } from "./fold-rows";
import { type ToolVerb, toolWords } from "./tool-words";

const TOOL_ICONS: Record<ToolVerb, LucideIcon> = {
  Read: FileText,
  Write: FilePlus,
  Edit: Pencil,
  Search,
  Run: Terminal,
  Fetch: Globe,
  Plan: ListTodo,
  Tool: Wrench,
};

const LINE = "text-detail text-text-3 flex h-7 w-full items-center gap-2 px-3.5 text-left";

interface RowViewProps<Kind extends Row = Row> {
  row: Kind;
  /** Whether the session is. In one that has ended, a call without a result was cut short. */
  live: boolean;
  open: boolean;
  onToggle: () => void;
}

export function RowView({ row, ...rest }: RowViewProps): ReactNode {
  switch (row.kind) {
    case "tool":
      return <ToolCall row={row} {...rest} />;
    case "check":
      return <Check row={row} live={rest.live} />;
    case "output":
      return (
        <pre className="mono text-text-2 mr-3.5 ml-5 border-l pl-4 wrap-anywhere whitespace-pre-wrap">
          {withoutTerminalCodes(row.text)}
        </pre>
      );
    case "text":
      return <Said icon={MessageSquare} text={row.text} />;
    case "answer":
      return <Said icon={CornerDownRight} text={`**Answered.** ${row.text}`} />;
    case "notice":
      return <Said icon={Info} text={row.text} className="text-text-2" />;
  }
}

function Said({ icon: Icon, text, className }: { icon: LucideIcon; text: string; className?: string }): ReactNode {
  return (
    <div className="flex gap-2 px-3.5 py-1">
      <Icon size={14} className="text-text-3 mt-0.75" />
      <Markdown className={clsx("flex-1 [&_p]:whitespace-pre-line", className)}>{text}</Markdown>
    </div>
  );
}

function ToolCall({ row, live, open, onToggle }: RowViewProps<ToolRow>): ReactNode {
  const { verb, subject } = toolWords(row);
  const Icon = TOOL_ICONS[verb];
  const output = row.result?.output.trimEnd();
  return (
    <>
      <button
        type="button"
        aria-expanded={open}
        className={clsx(LINE, "hover:bg-sunken -outline-offset-2")}
        onClick={onToggle}
      >
        <Icon size={14} />
        <span className="w-11 shrink-0">{verb}</span>
        <span className={clsx("mono flex-1 truncate", open ? "text-text" : "text-text-2")}>{subject}</span>
        {!row.result && <Unfinished since={row.at} live={live} />}
        {row.result?.ok === false && <span className="text-failed">failed</span>}
        {row.result?.ok && output && <span className="shrink-0">{counted(output.split("\n").length, "line")}</span>}
        <Chevron open={open} />
      </button>
      {open && (
        <div className="pr-3.5 pb-1.5 pl-9">
          <Output className="max-h-64">{`${subject}\n\n${output || "(No output.)"}`}</Output>
        </div>
      )}
    </>
  );
}

function Check({ row: { name, text, at, result }, live }: { row: CheckRow; live: boolean }): ReactNode {
  return (
    <div className={LINE}>
      <VerdictMark verdict={result?.verdict ?? "pending"} size={14} />
      <span className="max-w-24 min-w-11 shrink-0 truncate">{name}</span>
      <span title={text} className="mono text-text flex-1 truncate">
        {text}
      </span>
      {result ? (
        <span className="shrink-0">
          <span className={VERDICT_COLOURS[result.verdict]}>{VERDICT_NAMES[result.verdict]}</span>,{" "}
          {formatDuration(result.durationMs)}
        </span>
      ) : (
        <Unfinished since={at} live={live} />
      )}
    </div>
  );
}

function Unfinished({ since, live }: { since: string; live: boolean }): ReactNode {
  return <span className={clsx("shrink-0", live && "text-accent")}>{live ? <Elapsed from={since} /> : "stopped"}</span>;
}
