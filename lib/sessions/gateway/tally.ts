import { createParser } from "eventsource-parser";
import { NO_USAGE, type TokenUsage } from "@/lib/core/models";
import { parseJson, stringsIn } from "@/lib/core/models/wire-json";
import type { Protocol } from "./protocols/protocol";

const CHARACTERS_PER_TOKEN = 4;

/** About one turn of an agent. It stands only while a request is in flight, or if the worker dies meanwhile. */
const EXPECTED_OUTPUT_TOKENS = 1000;

const tokensIn = (characters: number): number => Math.ceil(characters / CHARACTERS_PER_TOKEN);

export function estimateUsage(requestBody: string): TokenUsage {
  return { ...NO_USAGE, input: tokensIn(requestBody.length), output: EXPECTED_OUTPUT_TOKENS };
}

export interface Charge {
  usage: TokenUsage;
  estimated: boolean;
}

export const NO_CHARGE: Charge = { usage: NO_USAGE, estimated: false };

/** Follows one response as it passes, to know what it cost and how it ended, wherever it is cut. */
export class Tally {
  finished = false;
  /** The vendor's error object, if the response carried one despite its good status. */
  error: unknown;

  private readonly reported: Partial<TokenUsage> = {};
  private writtenCharacters = 0;
  private readonly parser = createParser({ onEvent: ({ data }) => this.read(data) });

  constructor(
    private readonly protocol: Protocol,
    private readonly estimate: TokenUsage,
  ) {}

  /** Takes any piece of an event stream. */
  feed(text: string): void {
    this.parser.feed(text);
  }

  /** Takes one event's data, or a whole unstreamed body. */
  read(json: string): void {
    const { usage = {}, written, finished = false, error } = this.protocol.read(parseJson(json));
    Object.assign(this.reported, Object.fromEntries(Object.entries(usage).filter(([, count]) => count !== undefined)));
    this.writtenCharacters += stringsIn(written).join("").length;
    this.finished ||= finished;
    this.error ??= error;
  }

  charge(): Charge {
    const { input, output } = this.reported;
    if (this.finished && input !== undefined && output !== undefined) {
      return { usage: { ...NO_USAGE, ...this.reported }, estimated: false };
    }
    if (this.error && input === undefined && this.writtenCharacters === 0) return NO_CHARGE;
    const seen = Math.max(output ?? 0, tokensIn(this.writtenCharacters));
    return { usage: { ...this.estimate, ...this.reported, output: seen }, estimated: true };
  }
}
