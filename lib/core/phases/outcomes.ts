import type { PhaseKind } from "@/lib/contracts/words";
import { onChecked, onSecurityReviewed } from "../gate/landing";
import { onMerged } from "../gate/merge";
import { onReviewed } from "../gate/review";
import { onBaselineRun } from "../intake/baseline";
import { onCriteriaWritten } from "../intake/criteria";
import { onGathered } from "../intake/interview";
import { onTriaged } from "../intake/triage";
import { criteriaErrors } from "../intake/validate-criteria";
import { onLeadAnswered, onLeadInterrupted } from "../lead/steer";
import { isKind } from "../lookup";
import { onProposed } from "../milestones/propose";
import { onTriedOut } from "../milestones/tryout";
import type { Outcome, Phase, PhaseResults } from "../phase";
import { onPlanned } from "../planning/adopt-plan";
import { planErrors } from "../planning/validate-plan";
import { onInterrupted } from "../recovery/interruptions";
import { onRechecked } from "../recovery/nothing-changed";
import { onProviderAnswered } from "../recovery/provider";
import type { Step } from "../step";
import { onAssessed } from "../verification/confirmation";
import { onDelivered, onReverified } from "../verification/delivery";
import { onVerified } from "../verification/verify";
import { onExecuted } from "../workflows/solo/executed";

type Handlers<Return> = { [Kind in PhaseKind]: (step: Step, phase: Phase<Kind>, result: PhaseResults[Kind]) => Return };

/** Each ends its phase. */
const HANDLERS: Handlers<void> = {
  triage: onTriaged,
  gather: onGathered,
  criteria: onCriteriaWritten,
  baseline: onBaselineRun,
  plan: onPlanned,
  lead: onLeadAnswered,
  execute: onExecuted,
  recheck: onRechecked,
  review: onReviewed,
  checks: onChecked,
  security: onSecurityReviewed,
  merge: onMerged,
  tryout: onTriedOut,
  propose: onProposed,
  verify: onVerified,
  assess: onAssessed,
  reverify: onReverified,
  deliver: onDelivered,
};

/** The worker has asked again over these same errors. Here they are weighed against the state that counts. */
const ERRORS: Partial<Handlers<string[]>> = {
  criteria: (_step, _phase, answer) => criteriaErrors(answer),
  plan: (step, _phase, { answer }) => planErrors(step, answer),
};

export function onOutcome(step: Step, phaseId: string, outcome: Outcome): void {
  const phase = step.phases.find(({ id }) => id === phaseId);
  if (!phase || phase.state === "held") throw new Error(`The phase ${phaseId} is not live.`);

  if (outcome.type === "finished") onFinished(step, phase, outcome.result);
  else if (isKind(phase, "lead")) onLeadInterrupted(step, phase, outcome.interruption);
  else onInterrupted(step, phase, outcome.interruption, outcome.snapshot);
}

function onFinished<Kind extends PhaseKind>(step: Step, phase: Phase<Kind>, result: PhaseResults[Kind]): void {
  const errors = ERRORS[phase.kind]?.(step, phase, result) ?? [];
  if (errors.length > 0) return onInterrupted(step, phase, { type: "unreadable", detail: errors.join("\n") }, null);
  // The chat may be answered by one vendor while the work waits for another.
  if (phase.agent && phase.kind !== "lead") onProviderAnswered(step);
  HANDLERS[phase.kind](step, phase, result);
}
