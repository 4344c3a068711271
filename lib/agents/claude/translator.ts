import { z } from "zod";
import type { AgentEnding, AgentEvent } from "../adapter";
import { knownItems, subjectOf, textOrEmpty, toolInput, withLineEnd } from "../stream/fields";
import type { Translator } from "../stream/read-events";

/** The tool through which Claude Code collects an answer that follows `--json-schema`. */
const ANSWER_TOOL = "StructuredOutput";

const textBlock = z.object({ type: z.literal("text"), text: z.string() });
const toolUse = z.object({ type: z.literal("tool_use"), id: z.string(), name: z.string(), input: toolInput });
const toolResult = z.object({
  type: z.literal("tool_result"),
  tool_use_id: z.string(),
  is_error: z.boolean().catch(false),
  content: z.string().or(knownItems(textBlock).transform((blocks) => blocks.map(({ text }) => text).join("\n"))),
});

const resultRecord = z.object({
  type: z.literal("result"),
  subtype: textOrEmpty,
  is_error: z.boolean().catch(true),
  terminal_reason: textOrEmpty,
  result: textOrEmpty,
  errors: knownItems(z.string()),
  structured_output: z.unknown().optional(),
});

const recordSchema = z.discriminatedUnion("type", [
  z.discriminatedUnion("subtype", [
    z.object({ type: z.literal("system"), subtype: z.literal("init"), session_id: z.string() }),
    z.object({ type: z.literal("system"), subtype: z.literal("permission_denied"), message: textOrEmpty }),
  ]),
  z.object({
    type: z.literal("assistant"),
    // The CLI puts its own error messages in the model's mouth, and marks them so.
    error: z.null().optional(),
    message: z.object({ content: knownItems(z.union([textBlock, toolUse])) }),
  }),
  z.object({ type: z.literal("user"), message: z.object({ content: knownItems(toolResult) }) }),
  resultRecord,
]);

export function claudeTranslator(): Translator {
  const answerCalls = new Set<string>();
  // Not only the last message: after prose the CLI nudges once, and the reply may just point at the earlier one.
  let saidSinceLastTool = "";

  function assistantEvents(block: z.infer<typeof textBlock | typeof toolUse>): AgentEvent[] {
    if (block.type === "text") {
      saidSinceLastTool += withLineEnd(block.text);
      return [{ type: "text", text: withLineEnd(block.text) }];
    }
    if (block.name === ANSWER_TOOL) {
      answerCalls.add(block.id);
      saidSinceLastTool += withLineEnd(JSON.stringify(block.input));
      return [];
    }
    saidSinceLastTool = "";
    return [{ type: "tool.started", callId: block.id, name: block.name, subject: subjectOf(block.input) }];
  }

  return (unknownRecord) => {
    const record = recordSchema.safeParse(unknownRecord).data;
    switch (record?.type) {
      case "system":
        if (record.subtype === "permission_denied") return [{ type: "tool.refused", reason: record.message }];
        return [{ type: "started", resumeId: record.session_id }];
      case "assistant":
        return record.message.content.flatMap(assistantEvents);
      case "user":
        return record.message.content
          .filter((block) => !answerCalls.has(block.tool_use_id))
          .map((block) => ({
            type: "tool.ended",
            callId: block.tool_use_id,
            ok: !block.is_error,
            output: block.content,
          }));
      case "result":
        return [endingOf(record, saidSinceLastTool)];
      default:
        return [];
    }
  };
}

function endingOf(record: z.infer<typeof resultRecord>, said: string): AgentEnding {
  // A failure can have the subtype "success". An answer that the CLI refused is ours to refuse, with exact errors.
  if (!record.is_error || record.subtype === "error_max_structured_output_retries") {
    const text = record.structured_output ? JSON.stringify(record.structured_output) : said || record.result;
    return { type: "answered", text };
  }

  const detail = record.result || record.errors.join("\n") || record.subtype;
  if (record.terminal_reason === "api_error") return { type: "failed", trouble: "request", detail };
  return { type: "failed", trouble: record.subtype === "error_during_execution" ? "cli" : "work", detail };
}
