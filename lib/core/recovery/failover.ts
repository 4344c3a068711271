import { CLI_NAMES, type Vendor, VENDOR_NAMES } from "@/lib/contracts/words";
import { answersChat, isHeld, isKind } from "../lookup";
import type { Outcome, Phase, ProviderTrouble } from "../phase";
import { authorsOf, chooseVendor } from "../phases/choose-vendor";
import { endPhase, holdPhase } from "../phases/lifecycle";
import type { Attempt } from "../state";
import { recordDecision, type Step } from "../step";
import { authorsUnderReview, isSpareReviewer } from "../workflows/peer-review/reviewers";
import { onHandover } from "../workflows/workflows";
import { openBreakers, putsVendorOut, usableVendors } from "./breaker";
import { summariseTrouble } from "./provider";

/** After this many, each further failure pauses the run as it would with one vendor, and so meets that wait's bound. */
export const MAX_HANDOVERS = 6;

/** Gives a held phase, whose vendor has just failed it, to another. Returns whether the work can go on. */
export function failOver(step: Step, phase: Phase, trouble: ProviderTrouble): boolean {
  if (isKind(phase, "peer_review") && putsVendorOut(trouble) && isSpareReviewer(step, phase)) {
    endPhase(step, phase, "cancelled", `${summariseTrouble(trouble)} Another vendor reads the same work.`);
    return true;
  }
  const substitute = substituteAfter(step, phase, trouble);
  if (substitute) handOver(step, phase, substitute, summariseTrouble(trouble));
  return substitute !== undefined;
}

/** Returns whether the lead's interruption is dealt with. Its phase may be held only if it is released at once. */
export function failOverLead(step: Step, phase: Phase, outcome: Extract<Outcome, { type: "interrupted" }>): boolean {
  const { interruption } = outcome;
  if (interruption.type !== "provider" || !substituteAfter(step, phase, interruption)) return false;
  if (isHeld(step) && !answersChat(phase)) {
    endPhase(step, phase, "cancelled", summariseTrouble(interruption));
    return true;
  }
  holdPhase(step, phase);
  return failOver(step, phase, interruption);
}

/** Keys may have been removed, and breakers opened, while a phase was held. */
export function replaceMissingVendors(step: Step): void {
  if (isHeld(step)) return;
  const usable = usableVendors(step);
  for (const phase of [...step.phases]) {
    const vendor = phase.agent?.vendor;
    if (phase.state !== "held" || !vendor || usable.includes(vendor)) continue;

    const breaker = openBreakers(step).find((open) => open.vendor === vendor);
    // A vendor that is out for now is still better than one without a key.
    const substitute = bestOf(step, phase, usable.length > 0 || breaker ? usable : step.settings.vendors);
    const why = breaker ? summariseTrouble(breaker) : `The organisation has no ${VENDOR_NAMES[vendor]} key.`;
    if (substitute) handOver(step, phase, substitute, why);
  }
}

function substituteAfter(step: Step, phase: Phase, trouble: ProviderTrouble): Vendor | undefined {
  if (!putsVendorOut(trouble) || (phase.agent?.handovers ?? 0) >= MAX_HANDOVERS) return undefined;
  const others = usableVendors(step).filter((vendor) => vendor !== trouble.vendor);
  return bestOf(step, phase, others);
}

function bestOf(step: Step, phase: Phase, vendors: Vendor[]): Vendor | undefined {
  const attempt = attemptBehind(step, phase);
  const authors = isKind(phase, "peer_review") ? authorsUnderReview(step, phase) : authorsOf(step, attempt);
  const failedPreflight = (attempt?.crew?.absent ?? []).flatMap(({ vendor, isOutage }) => (isOutage ? [] : vendor));
  const able = vendors.filter((vendor) => !failedPreflight.includes(vendor));
  return phase.agent ? chooseVendor(step, phase.agent.duty, authors, able) : undefined;
}

function attemptBehind({ attempts }: Step, { attemptId }: Phase): Attempt | undefined {
  return attempts.find(({ id }) => id === attemptId);
}

function handOver(step: Step, phase: Phase, to: Vendor, why: string): void {
  const { agent, taskId } = phase;
  if (!agent || agent.vendor === to) return;
  const from = agent.vendor;
  Object.assign(agent, { vendor: to, handovers: agent.handovers + 1 });
  // A workflow may name another heir.
  const attempt = attemptBehind(step, phase);
  if (attempt) onHandover(step, attempt, phase, { from, to, why });

  // It starts no phase, so it must not become the cause of those that follow.
  const { cause } = step;
  const summary = `Hand ${taskId ? `the work on ${taskId}` : "the work"} from ${CLI_NAMES[from]} to ${CLI_NAMES[agent.vendor]}`;
  recordDecision(step, { by: "rule", who: null, trigger: null, summary, reason: why, refusal: null });
  step.cause = cause;
}
