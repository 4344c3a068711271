import type { TokenUsage } from "@/lib/core/models";
import type { JsonObject } from "@/lib/core/models/wire-json";

export interface Route {
  /** Token counting is free, and a provider may not offer it at all. */
  metered: boolean;
  /** Path and query at the provider. */
  path: string;
}

/** What one event of a stream, or one whole unstreamed body, says about the response. */
export interface Reading {
  /** Totals so far, not increments. */
  usage?: Partial<TokenUsage>;
  /** What the model wrote in this event. */
  written?: unknown;
  finished?: boolean;
  /** The vendor's error object. */
  error?: unknown;
}

/** All that the gateway knows of one vendor's API. */
export interface Protocol {
  origin: string;
  keyHeader: { name: string; prefix: string };
  /** The CLI's headers that are passed on. */
  forwardedHeaders: readonly string[];
  /** The status after which this vendor's CLI gives up at once. */
  stopStatus: number;
  route(url: URL, model: string): Route | null;
  /** The part of the request that a session may not use, if any: it reaches the network, or is not priced. */
  forbiddenPart(body: JsonObject, model: string): string | undefined;
  read(event: unknown): Reading;
}
