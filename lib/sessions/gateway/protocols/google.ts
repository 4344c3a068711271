import type { TokenUsage } from "@/lib/core/models";
import { at, countAt, listAt, objectAt } from "@/lib/core/models/wire-json";
import type { Protocol } from "./protocol";

const MODEL_ROUTE = /^\/v1beta\/models\/.+:(streamGenerateContent|generateContent|countTokens)$/;

/**
 * Google reads each field under two spellings, and one item in place of a list. So this names what is allowed, in the
 * CLI's own spelling, and everything else is refused.
 */
const ALLOWED_FIELDS = ["contents", "systemInstruction", "tools", "toolConfig", "generationConfig", "safetySettings"];

export const google: Protocol = {
  origin: "https://generativelanguage.googleapis.com",
  keyHeader: { name: "x-goog-api-key", prefix: "" },
  forwardedHeaders: ["x-goog-api-client"],
  stopStatus: 402,

  /**
   * Gemini CLI asks other models to compress its history and to spot loops, and swaps some names for newer ones.
   * Refusing those would break long sessions, so the launch's own model answers, whichever the address names.
   */
  route({ pathname }, model) {
    const method = MODEL_ROUTE.exec(pathname)?.[1];
    if (!method) return null;
    const query = method === "streamGenerateContent" ? "?alt=sse" : "";
    return { metered: method !== "countTokens", path: `/v1beta/models/${model}:${method}${query}` };
  },

  forbiddenPart(body) {
    const tools = [body.tools].flat().flatMap((tool) => Object.keys(objectAt(tool)));
    const tool = tools.find((name) => name !== "functionDeclarations");
    if (tool) return `the provider's ${tool} tool`;
    if ([body.contents, body.systemInstruction].some(fetchesContent)) return "content that the provider would fetch";
    return Object.keys(body).find((field) => !ALLOWED_FIELDS.includes(field));
  },

  read(event) {
    const candidates = listAt(event, "candidates");
    const blocked = Boolean(at(event, "promptFeedback", "blockReason"));
    const parts = candidates.flatMap((candidate) => listAt(candidate, "content", "parts"));
    return {
      usage: usageOf(at(event, "usageMetadata")),
      written: parts.map((part) => at(part, "text") ?? at(part, "functionCall")),
      finished: blocked || candidates.some((candidate) => at(candidate, "finishReason")),
      error: at(event, "error"),
    };
  },
};

function fetchesContent(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(fetchesContent);
  if (at(value, "fileData") || at(value, "file_data")) return true;
  const nested = ["parts", "functionResponse", "function_response"].map((field) => at(value, field));
  return nested.filter(Boolean).some(fetchesContent);
}

/** `promptTokenCount` includes cached tokens, thoughts are counted apart from the answer, and a zero is left out. */
function usageOf(usage: unknown): Partial<TokenUsage> {
  const prompt = countAt(usage, "promptTokenCount");
  if (prompt === undefined) return {};
  const cacheRead = countAt(usage, "cachedContentTokenCount") ?? 0;
  const output = (countAt(usage, "candidatesTokenCount") ?? 0) + (countAt(usage, "thoughtsTokenCount") ?? 0);
  return { input: Math.max(0, prompt - cacheRead), cacheRead, output };
}
