import { z } from "zod";
import type { AgentEvent } from "../adapter";
import { knownItems, textOrEmpty, withLineEnd } from "../stream/fields";
import type { Translator } from "../stream/read-events";
import { FULL_CONTEXT } from "./symptoms";

const command = z.object({
  type: z.literal("command_execution"),
  id: z.string(),
  status: textOrEmpty,
  command: textOrEmpty,
  aggregated_output: textOrEmpty,
});
const fileChange = z.object({
  type: z.literal("file_change"),
  id: z.string(),
  status: textOrEmpty,
  changes: knownItems(z.object({ path: z.string() })),
});
const message = z.object({ type: z.literal("agent_message"), text: z.string() });
type ToolItem = z.infer<typeof command | typeof fileChange>;

/** Records and items of the type "error" are left out: they can be mere warnings, and a fatal one fails the turn. */
const recordSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("thread.started"), thread_id: z.string() }),
  z.object({ type: z.literal("item.started"), item: z.union([command, fileChange]) }),
  z.object({ type: z.literal("item.completed"), item: z.union([command, fileChange, message]) }),
  z.object({ type: z.literal("turn.completed") }),
  z.object({ type: z.literal("turn.failed"), error: z.object({ message: textOrEmpty }).catch({ message: "" }) }),
]);

export function codexTranslator(): Translator {
  const announced = new Set<string>();
  let lastMessage = "";

  /** An item that ends at once may be reported only as completed. */
  function announce(item: ToolItem): AgentEvent[] {
    if (announced.has(item.id)) return [];
    announced.add(item.id);
    lastMessage = "";
    const call =
      item.type === "command_execution"
        ? { name: "Shell", subject: withoutShell(item.command) }
        : { name: "Edit", subject: item.changes.map(({ path }) => path).join(", ") };
    return [{ type: "tool.started", callId: item.id, ...call }];
  }

  function complete(item: ToolItem | z.infer<typeof message>): AgentEvent[] {
    if (item.type === "agent_message") {
      lastMessage = item.text;
      return [{ type: "text", text: withLineEnd(item.text) }];
    }
    const output = item.type === "command_execution" ? item.aggregated_output : "";
    return [...announce(item), { type: "tool.ended", callId: item.id, ok: item.status === "completed", output }];
  }

  return (unknownRecord) => {
    const record = recordSchema.safeParse(unknownRecord).data;
    switch (record?.type) {
      case "thread.started":
        return [{ type: "started", resumeId: record.thread_id }];
      case "item.started":
        return announce(record.item);
      case "item.completed":
        return complete(record.item);
      case "turn.completed":
        return [{ type: "answered", text: lastMessage }];
      case "turn.failed": {
        const detail = record.error.message;
        return [{ type: "failed", trouble: FULL_CONTEXT.test(detail) ? "work" : "request", detail }];
      }
      default:
        return [];
    }
  };
}

/** Codex reports `npm test` as `/bin/bash -lc 'npm test'`. */
function withoutShell(commandLine: string): string {
  return /^\S*sh -l?c (['"]?)(.*)\1$/s.exec(commandLine)?.[2] ?? commandLine;
}
