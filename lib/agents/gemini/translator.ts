import { z } from "zod";
import type { AgentEnding } from "../adapter";
import { subjectOf, textOrEmpty, toolInput } from "../stream/fields";
import type { Translator } from "../stream/read-events";

const LOOP_DETECTED = /^Loop detected/;
const FAILED_REQUEST = /^\[API Error/;

/** Any other error, such as a missing file, comes from a tool that did run. */
const REFUSALS = ["invalid_tool_params", "path_not_in_workspace", "policy_violation", "tool_not_registered"];

const errorField = z.object({ type: textOrEmpty, message: textOrEmpty }).optional().catch(undefined);
const resultRecord = z.object({ type: z.literal("result"), status: textOrEmpty, error: errorField });

const recordSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("init"), session_id: z.string() }),
  z.object({ type: z.literal("message"), role: z.literal("assistant"), content: z.string() }),
  z.object({ type: z.literal("tool_use"), tool_id: z.string(), tool_name: z.string(), parameters: toolInput }),
  z.object({
    type: z.literal("tool_result"),
    tool_id: z.string(),
    status: textOrEmpty,
    output: textOrEmpty,
    error: errorField,
  }),
  z.object({ type: z.literal("error"), message: z.string() }),
  resultRecord,
]);

export function geminiTranslator(): Translator {
  let saidSinceLastTool = "";
  let complaint = "";

  return (unknownRecord) => {
    const record = recordSchema.safeParse(unknownRecord).data;
    switch (record?.type) {
      case "init":
        return [{ type: "started", resumeId: record.session_id }];
      case "message":
        saidSinceLastTool += record.content;
        return [{ type: "text", text: record.content }];
      case "tool_use":
        saidSinceLastTool = "";
        return [
          {
            type: "tool.started",
            callId: record.tool_id,
            name: record.tool_name,
            subject: subjectOf(record.parameters),
          },
        ];
      case "tool_result": {
        saidSinceLastTool = "";
        const output = record.error?.message || record.output;
        const ended = { type: "tool.ended", callId: record.tool_id, ok: record.status === "success", output } as const;
        const refused = REFUSALS.includes(record.error?.type ?? "");
        return refused ? [ended, { type: "tool.refused", reason: output }] : [ended];
      }
      case "error":
        complaint = record.message;
        return [];
      case "result":
        return [endingOf(record, saidSinceLastTool, complaint)];
      default:
        return [];
    }
  };
}

export function geminiDeltaField(record: unknown): string | undefined {
  return recordSchema.safeParse(record).data?.type === "message" ? "content" : undefined;
}

function endingOf({ status, error }: z.infer<typeof resultRecord>, said: string, complaint: string): AgentEnding {
  // The CLI calls a session that it stopped for going in circles a success.
  if (LOOP_DETECTED.test(complaint)) return { type: "failed", trouble: "work", detail: complaint };
  if (status === "success") return { type: "answered", text: said };

  // Without an error of its own, the result follows a reply that was empty, blocked or cut short.
  if (!error) return { type: "failed", trouble: "work", detail: complaint };
  return { type: "failed", trouble: FAILED_REQUEST.test(error.message) ? "request" : "cli", detail: error.message };
}
