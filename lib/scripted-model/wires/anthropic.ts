import { errorBody } from "@/lib/core/models/error-body";
import { at, listAt, objectAt, stringsIn, textAt, type JsonObject } from "@/lib/core/models/wire-json";
import { newId } from "@/lib/platform/ids";
import { deltasOf, textOf, WORKSPACE, type Turn, type Wire } from "./wire";

type Block = { type: "text"; text: string } | { type: "tool_use"; id: string; name: string; input: object };

export const anthropic: Wire = {
  vendor: "anthropic",
  route: /\/v1\/messages$/,
  wrongKey: { status: 401, message: "invalid x-api-key" },
  errorEvent: errorBody("anthropic", { status: 529, message: "Overloaded" }),

  read: (request, body) => ({
    key: textAt(request.headers, "x-api-key"),
    model: textAt(body, "model"),
    text: stringsIn([body.system, body.messages]).join("\n"),
    tools: listAt(body, "tools").map((tool) => textAt(tool, "name")),
    streamed: body.stream === true,
    body,
  }),

  objection(request, { body }) {
    if (!request.headers["anthropic-version"]) return "anthropic-version: header is required";
    const missing = ["model", "max_tokens", "messages"].find((field) => body[field] === undefined);
    if (missing) return `${missing}: Field required`;
    return [...listAt(body, "tools").map(schemaFault), ...listAt(body, "messages").map(unansweredCall)].find(Boolean);
  },

  reply({ action, narration, usage }, { model, tools }) {
    const last = blockFor(action, tools);
    const content: Block[] = narration ? [{ type: "text", text: narration }, last] : [last];
    const message = { id: newId("msg"), type: "message", role: "assistant", model };
    const stop = { stop_reason: last.type === "text" ? "end_turn" : "tool_use", stop_sequence: null };
    const tokens = {
      input_tokens: usage.input,
      cache_read_input_tokens: usage.cacheRead,
      cache_creation_input_tokens: usage.cacheWrite,
      output_tokens: usage.output,
    };
    const start = { ...message, content: [], stop_reason: null, usage: { ...tokens, output_tokens: 1 } };
    return {
      whole: { ...message, content, ...stop, usage: tokens },
      events: [
        { type: "message_start", message: start },
        ...content.flatMap(eventsOf),
        { type: "message_delta", delta: stop, usage: { output_tokens: usage.output } },
        { type: "message_stop" },
      ],
    };
  },
};

function blockFor(action: Turn["action"], tools: string[]): Block {
  const call = (name: string, input: object): Block => ({ type: "tool_use", id: newId("toolu"), name, input });
  if (action.type === "shell") return call("Bash", { command: action.command });
  if (action.type === "read") return call("Read", { file_path: `${WORKSPACE}/${action.path}` });
  if (action.type === "create")
    return call("Write", { file_path: `${WORKSPACE}/${action.path}`, content: action.content });
  if (action.type === "answer" && tools.includes("StructuredOutput")) return call("StructuredOutput", action.json);
  return { type: "text", text: textOf(action) };
}

function eventsOf(block: Block, index: number): JsonObject[] {
  const empty = block.type === "text" ? { ...block, text: "" } : { ...block, input: {} };
  const deltas =
    block.type === "text"
      ? deltasOf(block.text).map((text) => ({ type: "text_delta", text }))
      : deltasOf(JSON.stringify(block.input)).map((json) => ({ type: "input_json_delta", partial_json: json }));
  return [
    { type: "content_block_start", index, content_block: empty },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}

function schemaFault(tool: unknown, index: number): string | undefined {
  const schema = objectAt(tool, "input_schema");
  const where = `tools.${index}.custom.input_schema`;
  if (schema.type !== "object") return `${where}.type: must be "object"`;
  const union = ["oneOf", "allOf", "anyOf"].find((keyword) => keyword in schema);
  return union && `${where}: ${union} is not supported at the top level`;
}

function unansweredCall(message: unknown, index: number, messages: unknown[]): string | undefined {
  const answered = listAt(messages[index + 1], "content").map((block) => at(block, "tool_use_id"));
  const calls = listAt(message, "content").filter((block) => at(block, "type") === "tool_use");
  const open = calls.map((call) => textAt(call, "id")).find((id) => !answered.includes(id));
  return open && `messages.${index}: tool_use ${open} has no tool_result in the next message`;
}
