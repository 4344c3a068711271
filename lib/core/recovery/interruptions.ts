import type { AgentRole } from "@/lib/contracts/words";
import { openObstacle } from "../checkpoints/obstacle";
import { onEnvironmentTrouble } from "../environment/trouble";
import { hasEnded, isKind } from "../lookup";
import { askAboutNetwork } from "../network/ask";
import type { Interruption, Phase, Snapshot } from "../phase";
import { endPhase, holdPhase } from "../phases/lifecycle";
import { resumeBuilding } from "../planning/adopt-plan";
import type { Step } from "../step";
import { fenced } from "../text";
import { refuseDelivery } from "../verification/delivery";
import { onOutOfBudget } from "./budget";
import { failOver } from "./failover";
import { describeTrouble, onProviderTrouble } from "./provider";

const MAX_FAULTS_IN_A_ROW = 3;
const AGENT_NAMES: Partial<Record<AgentRole, string>> = {
  triage: "triage agent",
  gather: "interviewer",
  criteria: "criteria's author",
};

/** The phase is held with its snapshot, and goes on once whatever interrupted it is over. No attempt is spent. */
export function onInterrupted(step: Step, phase: Phase, interruption: Interruption, snapshot: Snapshot | null): void {
  if (snapshot) phase.snapshot = snapshot;
  if (interruption.type !== "stopped") phase.faults = interruption.type === "ours" ? phase.faults + 1 : 0;
  holdPhase(step, phase);

  switch (interruption.type) {
    case "stopped":
      return;
    case "network":
      // A reviewer or a check takes no guidance.
      return void askAboutNetwork(step, interruption.denials, interruption.detail, snapshot && phase.taskId);
    case "environment":
      return onEnvironmentTrouble(step, phase, interruption);
    case "budget":
      return onOutOfBudget(step, interruption);
    case "provider":
      step.events.push({
        type: "notice",
        phaseId: phase.id,
        text: `${describeTrouble(interruption)} ${interruption.detail}`,
      });
      if (!failOver(step, phase, interruption)) onProviderTrouble(step, interruption);
      return;
    case "unreadable":
      return onUnreadable(step, phase, interruption.detail);
    case "ours":
      return onOurFault(step, phase, interruption.detail);
  }
}

function onUnreadable(step: Step, phase: Phase, detail: string): void {
  if (isKind(phase, "plan") && phase.spec.purpose === "refresh") {
    endPhase(step, phase, "failed", "No usable answer, so the plan stays as it was");
    return resumeBuilding(step);
  }
  phase.snapshot = null;
  const role = phase.agent && (AGENT_NAMES[phase.agent.role] ?? phase.agent.role);
  openObstacle(
    step,
    "stuck",
    `The ${role}${phase.taskId ? ` of ${phase.taskId}` : ""} gave no usable answer.`,
    fenced(detail),
  );
}

function onOurFault(step: Step, phase: Phase, detail: string): void {
  if (phase.faults < MAX_FAULTS_IN_A_ROW) {
    step.events.push({
      type: "notice",
      phaseId: phase.id,
      text: `Proofline failed, and does this step again. ${detail}`,
    });
    return;
  }
  const what = `Proofline itself has failed ${MAX_FAULTS_IN_A_ROW} times in a row at the ${phase.kind} step.`;
  if (!hasEnded(step))
    return openObstacle(step, "stuck", what, `No attempt was spent. The operator's log has more.\n\n${fenced(detail)}`);
  endPhase(step, phase, "failed", detail);
  refuseDelivery(step, `${what} You can try to merge again. ${detail}`);
}
