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
import { onJoined } from "../parts/deliver-part";
import { onDecomposed, onGrouped } from "../parts/propose-parts";
import type { Outcome, Phase, PhaseResults } from "../phase";
import { onPlanned } from "../planning/adopt-plan";
import { planErrors } from "../planning/validate-plan";
import { failOverLead } from "../recovery/failover";
import { onInterrupted } from "../recovery/interruptions";
import { onRechecked } from "../recovery/nothing-changed";
import { onProviderAnswered } from "../recovery/provider";
import type { Step } from "../step";
import { onAssessed } from "../verification/confirmation";
import { onDelivered, onReverified } from "../verification/delivery";
import { onVerified } from "../verification/verify";
import { onIntegrated } from "../workflows/crew/combine";
import { onBrokenDown, onPreflighted } from "../workflows/crew/launch";
import { onMemberEnded } from "../workflows/crew/members";
import { breakdownErrors } from "../workflows/crew/ownership";
import { onClarified, onPeerReviewed } from "../workflows/peer-review/outcomes";
import { onMergedDiffs } from "../workflows/pipeline/apply";
import { onRoleEnded } from "../workflows/pipeline/role-ended";
import { onExecuted } from "../workflows/solo/executed";
import { onCombined } from "../workflows/workflows";
import { noteAuthor } from "./authors";

type Handlers<Return> = { [Kind in PhaseKind]: (step: Step, phase: Phase<Kind>, result: PhaseResults[Kind]) => Return };

/** Each ends its phase. */
const HANDLERS: Handlers<void> = {
  triage: onTriaged,
  group: onGrouped,
  decompose: onDecomposed,
  join: onJoined,
  gather: onGathered,
  criteria: onCriteriaWritten,
  baseline: onBaselineRun,
  plan: onPlanned,
  lead: onLeadAnswered,
  execute: onExecuted,
  preflight: onPreflighted,
  breakdown: onBrokenDown,
  crew: onMemberEnded,
  peer_review: onPeerReviewed,
  clarify: onClarified,
  combine: onCombined,
  integrate: onIntegrated,
  role: onRoleEnded,
  apply: onMergedDiffs,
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
  breakdown: (_step, _phase, answer) => breakdownErrors(answer),
  plan: (step, _phase, { answer }) => planErrors(step, answer),
};

export function onOutcome(step: Step, phaseId: string, outcome: Outcome): void {
  const phase = step.phases.find(({ id }) => id === phaseId);
  if (!phase || phase.state === "held") throw new Error(`The phase ${phaseId} is not live.`);

  noteAuthor(step, phase, outcome);
  if (outcome.type === "finished") onFinished(step, phase, outcome.result);
  else if (!isKind(phase, "lead")) onInterrupted(step, phase, outcome.interruption, outcome.snapshot);
  else if (!failOverLead(step, phase, outcome)) onLeadInterrupted(step, phase, outcome.interruption);
}

function onFinished<Kind extends PhaseKind>(step: Step, phase: Phase<Kind>, result: PhaseResults[Kind]): void {
  const errors = ERRORS[phase.kind]?.(step, phase, result) ?? [];
  if (errors.length > 0) return onInterrupted(step, phase, { type: "unreadable", detail: errors.join("\n") }, null);
  // The chat may be answered by one vendor while the work waits for another.
  if (phase.agent && phase.kind !== "lead") onProviderAnswered(step);
  HANDLERS[phase.kind](step, phase, result);
}
