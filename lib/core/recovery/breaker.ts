import { type Vendor, vendorSchema } from "@/lib/contracts/words";
import type { Breaker, ProviderTrouble } from "../phase";
import type { RunState } from "../state";

const FIRST_DELAY_MS = 2000;
const LONGEST_DELAY_MS = 5 * 60_000;

type Moment = Pick<RunState, "run" | "settings"> & { now: number };

export function backOffMs(earlierFailures: number): number {
  return Math.min(FIRST_DELAY_MS * 2 ** earlierFailures, LONGEST_DELAY_MS);
}

export function passesByItself({ cause }: ProviderTrouble): boolean {
  return cause === "rate_limit" || cause === "outage";
}

/** A refusal is about one request, and says nothing of the key. */
export function putsVendorOut({ cause }: ProviderTrouble): boolean {
  return cause !== "refused";
}

/** Sessions that were under way together meet the same failure, so one that finds the breaker open does not count. */
export function tripBreaker(previous: Breaker | null, trouble: ProviderTrouble, now: number): Breaker {
  const { vendor, cause, detail, retryAt } = trouble;
  const failures = previous && previous.until > now ? previous.failures : (previous?.failures ?? 0) + 1;
  const until = retryAt ?? now + (passesByItself(trouble) ? backOffMs(failures - 1) : LONGEST_DELAY_MS);
  return { vendor, cause, detail, retryAt, at: now, until, failures };
}

/** People who tell a run to try again mean it: for that run, only a later failure counts. */
export function isOpen({ at, until }: Breaker, { run, now }: Omit<Moment, "settings">): boolean {
  return until > now && at >= (run.agenda.triedAgainAt ?? 0);
}

export function openBreakers(moment: Moment): Breaker[] {
  return moment.settings.breakers.filter((breaker) => isOpen(breaker, moment));
}

/** Those with a key whose breaker is closed. */
export function usableVendors(moment: Moment): Vendor[] {
  const out = openBreakers(moment).map(({ vendor }) => vendor);
  return vendorSchema.options.filter((vendor) => moment.settings.vendors.includes(vendor) && !out.includes(vendor));
}

export function tryProvidersAgain({ run, now }: Moment): void {
  run.agenda.triedAgainAt = now;
}
