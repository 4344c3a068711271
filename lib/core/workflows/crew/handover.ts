import { isKind, taskOf } from "../../lookup";
import type { Phase } from "../../phase";
import type { Handover } from "../../phases/agent";
import { usableVendors } from "../../recovery/breaker";
import type { Attempt } from "../../state";
import type { Step } from "../../step";
import { lineUpOf, presentVendors, vendorFor } from "./line-up";
import { crewOf, memberOf } from "./lookup";
import type { Absence } from "./state";

const HANDOVERS_KEPT = 20;

export function setLineUp(step: Step, attempt: Attempt, absent: Absence[]): void {
  crewOf(attempt).absent = absent;
  const { name, why } = lineUpOf(absent);
  step.events.push({ type: "crew.line_up", taskId: taskOf(step, attempt).id, lineUp: name, why });
}

/** The phase keeps its files and its summary. Its vendor leaves the line-up, and the line-up says who inherits. */
export function onCrewHandover(step: Step, attempt: Attempt, phase: Phase, { from, to, why }: Handover): void {
  if (!phase.agent || !(isKind(phase, "crew") || isKind(phase, "breakdown"))) return;
  const absent = crewOf(attempt).absent ?? [];
  const heirs = presentVendors(absent).filter((vendor) => vendor !== from && usableVendors(step).includes(vendor));
  const part = isKind(phase, "crew") ? phase.spec.part : "implementation";
  // With none of the line-up left, a vendor that was out has come back.
  const heir = heirs.length > 0 ? vendorFor(part, heirs, step.run.vendors.executor) : to;

  phase.agent.vendor = heir;
  setLineUp(step, attempt, [
    ...absent.filter(({ vendor }) => vendor !== from && vendor !== heir),
    { vendor: from, why, isOutage: true },
  ]);
  if (!isKind(phase, "crew")) return;
  const member = memberOf(attempt, part);
  member.vendor = heir;
  member.handovers = [...member.handovers, { from, to: heir, at: step.now }].slice(-HANDOVERS_KEPT);
}
