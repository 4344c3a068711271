import type { Vendor } from "./words";

export interface PreflightCheck {
  /** `tool` is a test's alone: it takes a model. */
  name: "key" | "directories" | "cli" | "tool";
  ok: boolean;
  /** A sentence. */
  detail: string;
}

export interface ProviderTest {
  spec: { vendor: Vendor };
  result: { checks: PreflightCheck[] };
}

export interface ProviderHealth {
  vendor: Vendor;
  /** Null unless the key's breaker is open. `until` is when runs try the key again. */
  breaker: { summary: string; detail: string; until: string } | null;
  /** The latest, unless the key has changed since. `summary` says why a test broke off. */
  test: { underWay: boolean; checks: PreflightCheck[]; summary: string | null; at: string } | null;
}
