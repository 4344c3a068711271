import { parseJson } from "@/lib/core/models/wire-json";
import { shorten } from "@/lib/core/text";
import { type AgentEvent, isEnding } from "../adapter";
import { readLines } from "./read-lines";

/** Turns one of a CLI's records into events. A record that it does not know gives none; it never throws. */
export type Translator = (record: unknown) => AgentEvent[];

const UNREADABLE_LINE_LENGTH = 500;

export async function* readEvents(
  output: AsyncIterable<Uint8Array>,
  translate: Translator,
  onLine?: (line: string) => void,
): AsyncGenerator<AgentEvent> {
  let ended = false;
  for await (const line of readLines(output)) {
    if (line.trim() === "") continue;
    onLine?.(line);
    // Reading goes on after the ending: a CLI whose pipe closed could die before it has saved its conversation.
    if (ended) continue;
    for (const event of eventsOf(line, translate)) {
      ended ||= isEnding(event);
      yield event;
    }
  }
  if (!ended) yield { type: "failed", trouble: "cli", detail: "Its output ended without a final event." };
}

function eventsOf(line: string, translate: Translator): AgentEvent[] {
  const record = recordIn(line);
  return record === undefined
    ? [{ type: "unreadable", line: shorten(line, UNREADABLE_LINE_LENGTH) }]
    : translate(record);
}

/** Undefined if the line holds no JSON. */
export function recordIn(line: string): unknown {
  // Noise without a line end, such as a terminal code, lands in front of the next record.
  return parseJson(line.slice(Math.max(0, line.indexOf('{"'))));
}
