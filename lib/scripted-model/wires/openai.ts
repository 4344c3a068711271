import { promptTokens, totalTokens } from "@/lib/core/models";
import { at, listAt, objectAt, stringsIn, textAt, type JsonObject } from "@/lib/core/models/wire-json";
import { newId } from "@/lib/platform/ids";
import { quote, type Ending, type ToolAction } from "../steps";
import { conformTo, strictSchemaFault } from "./strict-schema";
import { deltasOf, isEnding, textOf, type Wire } from "./wire";

/** The longest that Codex waits for a command. */
const COMMAND_WAIT_MS = 30_000;

interface Output {
  item: JsonObject;
  empty: JsonObject;
  deltaType: string;
  written: string;
}

export const openai: Wire = {
  vendor: "openai",
  route: /\/v1\/responses$/,
  wrongKey: { status: 401, message: "Incorrect API key provided." },
  errorEvent: {
    type: "response.failed",
    response: { status: "failed", error: { code: "server_error", message: "The server had an error." } },
  },

  read: (request, body) => ({
    key: textAt(request.headers, "authorization").replace(/^Bearer /, ""),
    model: textAt(body, "model"),
    text: stringsIn([body.instructions, [body.input].flat().filter((item) => !at(item, "tools"))]).join("\n"),
    tools: [body, ...listAt(body, "input")].flatMap(toolNames),
    streamed: body.stream === true,
    body,
  }),

  objection(_request, { body }) {
    if (body.model === undefined) return "Missing required parameter: 'model'.";
    const schema = strictSchemaOf(body);
    const fault = schema && strictSchemaFault(schema);
    return fault ? `Invalid schema for response_format: ${fault}.` : unansweredCall(listAt(body, "input"));
  },

  reply({ action, narration, usage }, { model, tools, body }) {
    const last = isEnding(action) ? message(finalText(action, body)) : toolCall(commandFor(action), tools);
    const outputs = narration ? [message(narration), last] : [last];
    const response = { id: newId("resp"), object: "response", model };
    const tokens = {
      input_tokens: promptTokens(usage),
      input_tokens_details: { cached_tokens: usage.cacheRead, cache_write_tokens: usage.cacheWrite },
      output_tokens: usage.output,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: totalTokens(usage),
    };
    const whole = { ...response, status: "completed", output: outputs.map(({ item }) => item), usage: tokens };
    return {
      whole,
      events: [
        { type: "response.created", response: { ...response, status: "in_progress" } },
        ...outputs.flatMap(eventsOf),
        { type: "response.completed", response: whole },
      ],
    };
  },
};

/** Codex lists its tools in `tools` or inside an input item, flat or in namespaces. */
function toolNames(holder: unknown): string[] {
  return listAt(holder, "tools").flatMap((tool) => [textAt(tool, "name") || textAt(tool, "type"), ...toolNames(tool)]);
}

function strictSchemaOf(body: JsonObject): JsonObject | undefined {
  return at(body, "text", "format", "strict") === true ? objectAt(body, "text", "format", "schema") : undefined;
}

function unansweredCall(input: unknown[]): string | undefined {
  const idsOf = (type: RegExp): string[] =>
    input.filter((item) => type.test(textAt(item, "type"))).map((item) => textAt(item, "call_id"));
  const answered = idsOf(/_call_output$/);
  const open = idsOf(/^(function|custom_tool)_call$/).find((id) => !answered.includes(id));
  return open && `No tool output found for call ${open}.`;
}

function finalText(ending: Ending, body: JsonObject): string {
  const schema = strictSchemaOf(body);
  return schema && ending.type === "answer" ? JSON.stringify(conformTo(schema, ending.json)) : textOf(ending);
}

/** Codex has no tool for files, but takes an `apply_patch` command as an edit of its own. */
function commandFor(action: ToolAction): string {
  if (action.type === "shell") return action.command;
  if (action.type === "read") return `cat ${quote(action.path)}`;
  const lines = action.content.replace(/\n$/, "").split("\n");
  const patch = [
    "*** Begin Patch",
    `*** Add File: ${action.path}`,
    ...lines.map((line) => `+${line}`),
    "*** End Patch",
  ];
  return ["apply_patch <<'PATCH'", ...patch, "PATCH"].join("\n");
}

function message(text: string): Output {
  const empty = { type: "message", id: newId("msg"), role: "assistant", content: [] };
  return {
    item: { ...empty, content: [{ type: "output_text", text }] },
    empty,
    deltaType: "output_text",
    written: text,
  };
}

/** For some models, Codex offers its tools only inside a JavaScript runner named `exec`. */
function toolCall(command: string, tools: string[]): Output {
  const json = JSON.stringify({ cmd: command, yield_time_ms: COMMAND_WAIT_MS });
  const ids = { id: newId("item"), call_id: newId("call") };
  if (tools.includes("exec")) {
    const input = `text(await tools.exec_command(${json}))`;
    const empty = { type: "custom_tool_call", ...ids, name: "exec", input: "" };
    return { item: { ...empty, input }, empty, deltaType: "custom_tool_call_input", written: input };
  }
  const empty = { type: "function_call", ...ids, name: "exec_command", arguments: "" };
  return { item: { ...empty, arguments: json }, empty, deltaType: "function_call_arguments", written: json };
}

function eventsOf({ item, empty, deltaType, written }: Output, index: number): JsonObject[] {
  const place = { item_id: item.id, output_index: index };
  return [
    { type: "response.output_item.added", output_index: index, item: empty },
    ...deltasOf(written).map((delta) => ({ type: `response.${deltaType}.delta`, ...place, delta })),
    { type: "response.output_item.done", output_index: index, item },
  ];
}
