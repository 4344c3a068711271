import { VENDOR_NAMES } from "@/lib/contracts/words";
import { openObstacle } from "../checkpoints/obstacle";
import { openOnce } from "../checkpoints/open";
import type { ProviderTrouble } from "../phase";
import type { Step } from "../step";
import { fenced } from "../text";

const FIRST_DELAY_MS = 2000;
const LONGEST_DELAY_MS = 5 * 60_000;
const PATIENCE_MS = 60 * 60_000;

const HAPPENED: Record<ProviderTrouble["cause"], string> = {
  rate_limit: "is limiting requests",
  outage: "is failing",
  no_credit: "says that the account is out of credit. An admin can top it up",
  bad_key: "does not accept the organisation's key. An admin can add a new one",
  refused: "refuses the request. An admin can check the model and the base URL",
};

export function describeTrouble({ vendor, cause }: ProviderTrouble): string {
  return `${VENDOR_NAMES[vendor]} ${HAPPENED[cause]}.`;
}

/** What passes by itself pauses the run. What does not waits for an admin. */
export function onProviderTrouble(step: Step, trouble: ProviderTrouble): void {
  if (trouble.cause === "rate_limit" || trouble.cause === "outage") return waitForProvider(step, trouble);
  openOnce(step, {
    type: "environment",
    subject: { kind: "provider", vendor: trouble.vendor },
    question: describeTrouble(trouble),
    context: fenced(trouble.detail),
    options: ["Try again"],
    recommendation: "Try again",
  });
}

function waitForProvider(step: Step, trouble: ProviderTrouble): void {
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

  const backOff = Math.min(FIRST_DELAY_MS * 2 ** run.counts.providerFailures, LONGEST_DELAY_MS);
  const until = Math.max(trouble.retryAt ?? now + backOff, now + 1000, run.providerWait?.until ?? 0);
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
