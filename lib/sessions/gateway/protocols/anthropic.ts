import type { TokenUsage } from "@/lib/core/models";
import { at, countAt, listAt, textAt } from "@/lib/core/models/wire-json";
import type { Protocol } from "./protocol";

const FORBIDDEN_FIELDS = ["mcp_servers", "container", "fallbacks"];

export const anthropic: Protocol = {
  origin: "https://api.anthropic.com",
  keyHeader: { name: "x-api-key", prefix: "" },
  forwardedHeaders: ["anthropic-version", "anthropic-beta", "x-app"],
  stopStatus: 402,

  route({ pathname, searchParams }) {
    if (pathname !== "/v1/messages" && pathname !== "/v1/messages/count_tokens") return null;
    return {
      metered: pathname === "/v1/messages",
      path: searchParams.has("beta") ? `${pathname}?beta=true` : pathname,
    };
  },

  forbiddenPart(body, model) {
    if (body.model !== model) return `any model but ${model}`;
    if (body.speed === "fast") return "fast mode";
    const tool = toolsOf(body).find((item) => (at(item, "type") ?? "custom") !== "custom");
    if (tool) return `the provider's ${textAt(tool, "type")} tool`;
    if (listAt(body, "messages").some(fetchesContent)) return "content that the provider would fetch";
    return FORBIDDEN_FIELDS.find((field) => body[field]);
  },

  read(event) {
    switch (at(event, "type")) {
      case "message_start":
        // Its output count is a placeholder, which the final `message_delta` replaces.
        return { usage: { ...usageOf(at(event, "message", "usage")), output: undefined } };
      case "content_block_delta":
        return { written: ["text", "thinking", "partial_json"].map((field) => at(event, "delta", field)) };
      case "message_delta":
        return { usage: usageOf(at(event, "usage")) };
      case "message_stop":
        return { finished: true };
      case "message":
        return { usage: usageOf(at(event, "usage")), written: at(event, "content"), finished: true };
      case "error":
        return { error: at(event, "error") ?? event };
      default:
        return {};
    }
  },
};

/** A message can also add a tool in the middle of a conversation. */
function toolsOf(body: unknown): unknown[] {
  const blocks = listAt(body, "messages").flatMap((message) => listAt(message, "content"));
  return [...listAt(body, "tools"), ...blocks.map((block) => at(block, "tool", "definition"))];
}

function fetchesContent(block: unknown): boolean {
  const nested = [...listAt(block, "content"), ...listAt(block, "source", "content")];
  return ["url", "file"].includes(textAt(block, "source", "type")) || nested.some(fetchesContent);
}

/** `input_tokens` leaves out both kinds of cached tokens. */
function usageOf(usage: unknown): Partial<TokenUsage> {
  return {
    input: countAt(usage, "input_tokens"),
    cacheRead: countAt(usage, "cache_read_input_tokens"),
    cacheWrite: countAt(usage, "cache_creation_input_tokens"),
    output: countAt(usage, "output_tokens"),
  };
}
