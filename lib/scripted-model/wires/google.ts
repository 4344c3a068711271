import { promptTokens, totalTokens } from "@/lib/core/models";
import { errorBody } from "@/lib/core/models/error-body";
import { at, listAt, stringsIn, textAt, type JsonObject } from "@/lib/core/models/wire-json";
import { newId } from "@/lib/platform/ids";
import type { ToolAction } from "../steps";
import { deltasOf, isEnding, textOf, WORKSPACE, type Wire } from "./wire";

export const google: Wire = {
  vendor: "google",
  route: /\/v1beta\/models\/.+:(streamG|g)enerateContent$/,
  wrongKey: {
    status: 400,
    message: "API key not valid.",
    details: [{ "@type": "type.googleapis.com/google.rpc.ErrorInfo", reason: "API_KEY_INVALID" }],
  },
  errorEvent: errorBody("google", { status: 503, message: "The model is overloaded." }),

  read: ({ headers, url = "" }, body) => ({
    key: textAt(headers, "x-goog-api-key"),
    model: /\/models\/(.+):/.exec(url)?.[1] ?? "",
    text: stringsIn([body.systemInstruction, body.contents]).join("\n"),
    tools: listAt(body, "tools")
      .flatMap((tool) => listAt(tool, "functionDeclarations"))
      .map((tool) => textAt(tool, "name")),
    streamed: url.includes(":streamGenerateContent"),
    body,
  }),

  objection(_request, { body }) {
    const contents = listAt(body, "contents");
    if (contents.length === 0) return "contents is not specified";
    const count = (content: unknown, kind: string): number =>
      listAt(content, "parts").filter((part) => at(part, kind)).length;
    const open = contents.findIndex(
      (content, index) => count(content, "functionCall") !== count(contents[index + 1], "functionResponse"),
    );
    return open === -1
      ? undefined
      : `contents.${open}: each function call needs one function response in the next turn`;
  },

  reply({ action, narration = "", usage }, { model }) {
    const texts = deltasOf(isEnding(action) ? narration + textOf(action) : narration).map((text) => ({ text }));
    const parts = isEnding(action)
      ? texts
      : [...texts, { functionCall: callFor(action), thoughtSignature: signature() }];
    const chunk = (some: object[]): JsonObject => ({ content: { role: "model", parts: some }, index: 0 });
    const final = (some: object[]): JsonObject => ({
      candidates: [{ ...chunk(some), finishReason: "STOP" }],
      modelVersion: model,
      usageMetadata: {
        promptTokenCount: promptTokens(usage),
        cachedContentTokenCount: usage.cacheRead || undefined,
        candidatesTokenCount: usage.output,
        totalTokenCount: totalTokens(usage),
      },
    });
    return {
      whole: final(parts),
      events: [...parts.slice(0, -1).map((part) => ({ candidates: [chunk([part])] })), final(parts.slice(-1))],
    };
  },
};

function signature(): string {
  return Buffer.from(newId("thought")).toString("base64");
}

function callFor(action: ToolAction): { name: string; args: object } {
  if (action.type === "shell") return { name: "run_shell_command", args: { command: action.command } };
  const file = { file_path: `${WORKSPACE}/${action.path}` };
  if (action.type === "read") return { name: "read_file", args: file };
  return { name: "write_file", args: { ...file, content: action.content } };
}
