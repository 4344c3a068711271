import { VENDOR_NAMES } from "@/lib/contracts/words";
import { openObstacle } from "../checkpoints/obstacle";
import { openOnce } from "../checkpoints/open";
import type { ProviderTrouble } from "../phase";
import type { Step } from "../step";
import { fenced } from "../text";
import { backOffMs, openBreakers, passesByItself } from "./breaker";

const PATIENCE_MS = 60 * 60_000;

const REMEDIES: Partial<Record<ProviderTrouble["cause"], string>> = {
  no_credit: "An admin can top it up.",
  bad_key: "An admin can add a new one.",
  refused: "An admin can check the model and the base URL.",
};

const HAPPENED: Record<ProviderTrouble["cause"], string> = {
  rate_limit: "is limiting requests",
  outage: "is failing",
  no_credit: "says that the account is out of credit",
  bad_key: "does not accept the organisation's key",
  refused: "refuses the request",
};

export function summariseTrouble({ vendor, cause }: ProviderTrouble): string {
  return `${VENDOR_NAMES[vendor]} ${HAPPENED[cause]}.`;
}

/** With what people can do about it. */
export function describeTrouble(trouble: ProviderTrouble): string {
  return [summariseTrouble(trouble), REMEDIES[trouble.cause]].filter(Boolean).join(" ");
}

/** No other vendor can take the work. The run waits for the first that will be back by itself, or else for an admin. */
export function onProviderTrouble(step: Step, trouble: ProviderTrouble): void {
  const first = firstToReturn(step, trouble);
  if (first) return waitForProvider(step, first);
  openOnce(step, {
    type: "environment",
    subject: { kind: "provider", vendor: trouble.vendor },
    question: describeTrouble(trouble),
    context: fenced(trouble.detail),
    options: ["Try again"],
    recommendation: "Try again",
  });
}

type Absence = ProviderTrouble & { until: number };

function firstToReturn(step: Step, trouble: ProviderTrouble): Absence | undefined {
  if (trouble.cause === "refused") return undefined;
  const breakers = openBreakers(step);
  const own = breakers.find(({ vendor }) => vendor === trouble.vendor);
  return [{ ...trouble, until: trouble.retryAt ?? own?.until ?? 0 }, ...breakers.filter((other) => other !== own)]
    .filter(passesByItself)
    .sort((one, other) => one.until - other.until)[0];
}

function waitForProvider(step: Step, trouble: Absence): void {
  const { run, now } = step;
  const since = trouble.retryAt === null ? (run.agenda.providerFailingSince ?? now) : null;
  run.agenda.providerFailingSince = since;
  if (since !== null && now - since >= PATIENCE_MS) {
    return openObstacle(
      step,
      "stuck",
      `${VENDOR_NAMES[trouble.vendor]} has been failing for an hour, and names no end.`,
      fenced(trouble.detail),
    );
  }

  const wanted = trouble.retryAt ?? now + backOffMs(run.counts.providerFailures);
  const until = Math.max(wanted, trouble.until, now + 1000, run.providerWait?.until ?? 0);
  run.counts.providerFailures += 1;
  run.providerWait = { until, reason: `${describeTrouble(trouble)} The run tries again at ${timeOf(until, now)}.` };
  step.orders.push({ type: "timer.set", name: "provider", at: until });
}

function timeOf(time: number, now: number): string {
  const [day, clock] = new Date(time).toISOString().slice(0, 19).split("T");
  return new Date(now).toISOString().startsWith(`${day}`) ? `${clock} UTC` : `${clock} UTC on ${day}`;
}

export function onProviderTimer({ run, now }: Step): void {
  if (run.providerWait && run.providerWait.until <= now) run.providerWait = null;
}

export function onProviderAnswered({ run }: Step): void {
  run.agenda.providerFailingSince = null;
  run.counts.providerFailures = 0;
}
