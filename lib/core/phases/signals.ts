import type { Signal } from "../input";
import { isKind } from "../lookup";
import type { Step } from "../step";
import { onMemberSignal } from "../workflows/crew/members";
import { onFrozen } from "../workflows/peer-review/outcomes";

export function onSignal(step: Step, phaseId: string, signal: Signal): void {
  const phase = step.phases.find(({ id }) => id === phaseId);
  if (!phase) throw new Error(`The phase ${phaseId} is not live.`);
  if (signal.type === "frozen") onFrozen(step, phase, signal.commit);
  else if (isKind(phase, "crew")) onMemberSignal(step, phase, signal.name, signal.text);
}
