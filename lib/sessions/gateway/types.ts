import type { AgentRole, Vendor } from "@/lib/contracts/words";
import type { TokenUsage } from "@/lib/core/models";
import type { Interruption, ProviderTrouble } from "@/lib/core/phase";

export type MeterRefusal = Extract<Interruption, { type: "budget" | "stopped" }>;

export type Authorisation = { allowed: true; requestId: string } | { allowed: false; why: MeterRefusal };

export interface Meter {
  /** Records the estimate, if the request may go out. A rejection counts as `stopped`. */
  authorise(estimate: TokenUsage): Promise<Authorisation>;
  /** Replaces the estimate, once for each allowed request. After a rejection the estimate stands. */
  record(requestId: string, usage: TokenUsage, estimated: boolean): Promise<void>;
}

/** Why the gateway will serve a launch no further. */
export type GatewayRefusal = MeterRefusal | { type: "turn_limit" };

export interface GatewayProvider {
  vendor: Vendor;
  apiKey: string;
  /** Null for the vendor's own service. */
  baseUrl: string | null;
  /** Skips the address guard. Only for a server that this process started, never for an address that a tenant gave. */
  trusted?: boolean;
}

/** The session's time, which stands still while it is frozen. */
export interface Clock {
  now(): number;
  /** Calls `then` when `now` reaches `time`. Returns a function that calls it off. */
  at(time: number, then: () => void): () => void;
}

export interface GatewayOptions {
  socketPath: string;
  provider: GatewayProvider;
  model: string;
  attribution: { session: string; role: AgentRole; task: string | null };
  maxRequests: number;
  meter: Meter;
  clock: Clock;
  /** Called with the body of each model request. Must not throw. */
  onRequest?(body: string): void;
  /** Called at most once, before the CLI hears of it. Every later model request is refused too. Must not throw. */
  onRefusal(refusal: GatewayRefusal): void;
}

export interface Gateway {
  /** What the CLI gets in place of the key. It is worthless once the gateway has closed. */
  token: string;
  /** What was wrong with the provider's latest answer to a model request. Known before the CLI sees that answer. */
  trouble(): ProviderTrouble | null;
  /** Whether a request is waiting on the provider, which is not silence. */
  busy(): boolean;
  /** Cuts what is in flight, and resolves once all of it is recorded. */
  close(): Promise<void>;
}
