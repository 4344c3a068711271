import type { TokenUsage } from "@/lib/core/models";
import { at, countAt, listAt, textAt } from "@/lib/core/models/wire-json";
import type { Protocol, Reading } from "./protocol";

/** Those that the CLI runs itself, inside the sandbox. */
const CLIENT_TOOLS = ["function", "custom", "namespace", "local_shell", "apply_patch", "tool_search"];

/** These reach what is stored in the organisation's account, or go on spending after the response has ended. */
const FORBIDDEN_FIELDS = ["background", "conversation", "previous_response_id", "prompt"];

/** The faster tiers cost more than the list price. */
const PRICED_TIERS = ["", "auto", "default", "flex"];

export const openai: Protocol = {
  origin: "https://api.openai.com",
  keyHeader: { name: "authorization", prefix: "Bearer " },
  forwardedHeaders: [
    "openai-beta",
    "originator",
    "session-id",
    "thread-id",
    "x-codex-beta-features",
    // Announces the form of request that has its tools among the input.
    "x-openai-internal-codex-responses-lite",
  ],
  stopStatus: 400,

  route({ pathname }) {
    if (pathname !== "/v1/responses" && pathname !== "/v1/responses/input_tokens") return null;
    return { metered: pathname === "/v1/responses", path: pathname };
  },

  forbiddenPart(body, model) {
    if (body.model !== model) return `any model but ${model}`;
    const tier = textAt(body, "service_tier");
    if (!PRICED_TIERS.includes(tier)) return `the ${tier} service tier`;
    const input = listAt(body, "input");
    const tool = [body, ...input].flatMap(toolsOf).find((item) => !CLIENT_TOOLS.includes(textAt(item, "type")));
    if (tool) return `the provider's ${textAt(tool, "type")} tool`;
    if (input.some(fetchesContent)) return "content that the provider would fetch";
    return FORBIDDEN_FIELDS.find((field) => body[field]);
  },

  read(event) {
    const type = textAt(event, "type");
    if (type.endsWith(".delta")) return { written: at(event, "delta") };
    if (type === "error") return { error: at(event, "error") ?? event };
    if (["response.completed", "response.incomplete", "response.failed"].includes(type)) {
      return ending(at(event, "response"), type === "response.failed");
    }
    return at(event, "object") === "response" ? ending(event, at(event, "status") === "failed") : {};
  },
};

/** Codex lists its tools in `tools` or inside an input item, flat or in namespaces. */
function toolsOf(holder: unknown): unknown[] {
  return listAt(holder, "tools").flatMap((tool) => [tool, ...toolsOf(tool)]);
}

function fetchesContent(item: unknown): boolean {
  const image = textAt(item, "image_url");
  if (at(item, "file_url") || at(item, "file_id") || (image && !image.startsWith("data:"))) return true;
  const output = at(item, "output");
  return [...listAt(item, "content"), ...(output ? [output].flat() : [])].some(fetchesContent);
}

function ending(response: unknown, failed: boolean): Reading {
  const usage = usageOf(at(response, "usage"));
  return failed ? { usage, error: at(response, "error") ?? {} } : { usage, finished: true };
}

/** `input_tokens` includes both kinds of cached tokens, and `output_tokens` includes reasoning. */
function usageOf(usage: unknown): Partial<TokenUsage> {
  const prompt = countAt(usage, "input_tokens");
  if (prompt === undefined) return {};
  const cacheRead = countAt(usage, "input_tokens_details", "cached_tokens") ?? 0;
  const cacheWrite = countAt(usage, "input_tokens_details", "cache_write_tokens") ?? 0;
  const input = Math.max(0, prompt - cacheRead - cacheWrite);
  return { input, cacheRead, cacheWrite, output: countAt(usage, "output_tokens") };
}
