import { putsVendorOut, tripBreaker } from "@/lib/core/recovery/breaker";

/** Plays a worker whose vendor fails the phase: it opens the key's breaker, and hands the phase back. */
export function vendorFails(played, name, { cause, retryAt = null, snapshot = null }) {
  const phase = typeof name === "string" ? played.phase(name) : name;
  const trouble = { cause, vendor: phase.agent.vendor, detail: "Refused.", retryAt };
  if (putsVendorOut(trouble)) openBreaker(played, trouble);
  return played.interrupt(phase, { type: "provider", ...trouble }, snapshot);
}

/** As any run of the organisation could. */
export function openBreaker(played, trouble) {
  const { settings } = played.state;
  const previous = settings.breakers.find(({ vendor }) => vendor === trouble.vendor) ?? null;
  const breakers = [
    ...settings.breakers.filter((other) => other !== previous),
    tripBreaker(previous, trouble, played.now),
  ];
  played.state = { ...played.state, settings: { ...settings, breakers } };
}

export function anyTrouble(dice, played) {
  if (dice.chance(0.5)) return { cause: "rate_limit", retryAt: played.now + 60_000 };
  return { cause: dice.pick(["rate_limit", "outage", "no_credit", "bad_key", "refused"]) };
}
