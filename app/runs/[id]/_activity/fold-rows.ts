import type { RunEvent } from "@/lib/contracts/events";
import { CLI_NAMES, type Verdict } from "@/lib/contracts/words";
import { describeDenial } from "@/lib/core/network/hosts";
import { checkName } from "../_run/words";
import { holdsAnswer, splitAnswer } from "./answer-words";

/** Longer talk goes on in a new row, so that only what is on screen is laid out. */
const TEXT_ROW_LENGTH = 4_000;
const OUTPUT_ROW_LENGTH = 1_000;

interface Said {
  kind: "text" | "answer" | "output" | "notice";
  text: string;
}

interface ToolCall {
  kind: "tool";
  name: string;
  text: string;
  result: { ok: boolean; output: string } | null;
}

interface Check {
  kind: "check";
  name: string;
  text: string;
  result: { verdict: Verdict; exitCode: number | null; durationMs: number } | null;
}

type Placed<Content> = Content & { key: string; at: string };
export type ToolRow = Placed<ToolCall>;
export type CheckRow = Placed<Check>;
export type Row = Placed<Said> | ToolRow | CheckRow;

/** One phase's events as the rows of its lane. The events may begin anywhere in the phase. */
export function foldRows(events: RunEvent[]): Row[] {
  const rows: Row[] = [];
  const calls = new Map<string, ToolRow>();
  let check: CheckRow | undefined;

  for (const event of events) {
    const place = { key: String(event.seq), at: event.at };
    const last = rows.at(-1);
    switch (event.type) {
      case "session.started":
        if (last) rows.push({ ...place, kind: "notice", text: `${CLI_NAMES[event.vendor]} started again.` });
        break;
      case "agent.text":
        if (last?.kind === "text" && goesOn(last.text)) last.text += event.text;
        else rows.push({ ...place, kind: "text", text: event.text });
        break;
      case "agent.tool.started": {
        const call: ToolRow = { ...place, kind: "tool", name: event.name, text: event.summary, result: null };
        calls.set(event.callId, call);
        rows.push(call);
        break;
      }
      case "agent.tool.ended": {
        const call = calls.get(event.callId);
        if (call) call.result = event;
        break;
      }
      case "check.started":
        check = { ...place, kind: "check", name: checkName(event), text: event.command, result: null };
        rows.push(check);
        break;
      case "check.output":
        rows.push({ ...place, kind: "output", text: takeUnfinishedLine(last) + event.text });
        break;
      case "check.ended":
        if (check) check.result = event;
        break;
      case "host.refused":
        rows.push({ ...place, kind: "notice", text: describeDenial(event) });
        break;
      case "notice":
        rows.push({ ...place, kind: "notice", text: event.text });
        break;
      default:
        break;
    }
  }
  return rows
    .flatMap(withAnswerInWords)
    .flatMap(inShortRows)
    .filter((row) => row.text !== "" || row.kind === "tool");
}

function goesOn(text: string): boolean {
  return text.length < TEXT_ROW_LENGTH || holdsAnswer(text);
}

/** Output is cut into events anywhere, but a row should end where a line does. */
function takeUnfinishedLine(row: Row | undefined): string {
  if (row?.kind !== "output") return "";
  const cut = row.text.lastIndexOf("\n") + 1;
  const unfinished = row.text.slice(cut);
  row.text = row.text.slice(0, cut);
  return unfinished;
}

/** One event can hold a thousand lines. Each row ends with the line that takes it past its length. */
function inShortRows(row: Row): Row[] {
  if (row.kind !== "output") return [row];
  const rows: Row[] = [];
  for (let start = 0, end = 0; start < row.text.length; start = end) {
    end = row.text.indexOf("\n", start + OUTPUT_ROW_LENGTH) + 1 || row.text.length;
    rows.push({ ...row, key: `${row.key}.${start}`, text: row.text.slice(start, end) });
  }
  return rows;
}

function withAnswerInWords(row: Row): Row[] {
  if (row.kind !== "text") return [row];
  const { prose, answer } = splitAnswer(row.text);
  return [
    { ...row, text: prose },
    { ...row, key: `${row.key}.answer`, kind: "answer", text: answer ?? "" },
  ];
}
