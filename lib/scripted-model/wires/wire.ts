import type { IncomingMessage } from "node:http";
import type { Vendor } from "@/lib/contracts/words";
import type { TokenUsage } from "@/lib/core/models";
import type { WireError } from "@/lib/core/models/error-body";
import type { JsonObject } from "@/lib/core/models/wire-json";
import type { Ending, ToolAction } from "../steps";

/** The sandbox's checkout. Some of the CLIs' file tools take only absolute paths. */
export const WORKSPACE = "/workspace";

export interface Asked {
  key: string;
  model: string;
  /** Every string of the instructions and the conversation: enough to tell whether something reached the model. */
  text: string;
  tools: string[];
  streamed: boolean;
  body: JsonObject;
}

export interface Turn {
  action: ToolAction | Ending;
  narration: string | undefined;
  usage: TokenUsage;
}

/** One vendor's API, seen from the provider's side. */
export interface Wire {
  vendor: Vendor;
  route: RegExp;
  wrongKey: WireError;
  /** What the vendor sends when it fails in the middle of a stream. */
  errorEvent: JsonObject;
  read(request: IncomingMessage, body: JsonObject): Asked;
  /** Why the real service would answer 400. Only rules that its documentation or its own errors confirm. */
  objection(request: IncomingMessage, asked: Asked): string | undefined;
  reply(turn: Turn, asked: Asked): { events: JsonObject[]; whole: JsonObject };
}

const DELTAS = 12;

export function deltasOf(text: string): string[] {
  const characters = [...text];
  const size = Math.max(1, Math.ceil(characters.length / DELTAS));
  const length = Math.ceil(characters.length / size);
  return Array.from({ length }, (_, index) => characters.slice(index * size, (index + 1) * size).join(""));
}

export function isEnding(action: { type: string }): action is Ending {
  return action.type === "say" || action.type === "answer";
}

export function textOf(ending: Ending): string {
  return ending.type === "say" ? ending.text : JSON.stringify(ending.json);
}
