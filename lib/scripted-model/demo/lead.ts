import { isObject, parseJson } from "@/lib/core/models/wire-json";
import type { SessionStart } from "../sessions";
import { answer, type Step } from "../steps";

const REPLY =
  "This is the demo, so my replies are scripted and I cannot act on your message. " +
  "Add a provider key and start a run of your own to talk to a real lead.";

/** Makes the move that the rules suggest. */
export function leadSteps({ prompt }: SessionStart): Step[] {
  const suggestions = [...prompt.matchAll(/<suggested-decision>\s*(\{.*?\})\s*<\/suggested-decision>/gs)];
  const decision = parseJson(suggestions.at(-1)?.[1] ?? "");
  if (!isObject(decision)) throw new Error("The lead's prompt holds no suggested decision.");
  return [answer(/<messages>.*<\/messages>/s.test(prompt) ? { ...decision, reply: REPLY } : decision)];
}
