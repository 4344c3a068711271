import { openObstacle } from "../checkpoints/obstacle";
import { hasEnded } from "../lookup";
import { askAboutNetwork } from "../network/ask";
import type { Interruption, Phase } from "../phase";
import { endPhase } from "../phases/lifecycle";
import type { Step } from "../step";
import { refuseDelivery } from "../verification/delivery";

/** The phase stays held. When it goes on, it reads the project's settings afresh. */
export function onEnvironmentTrouble(
  step: Step,
  phase: Phase,
  { summary, detail, denials }: Extract<Interruption, { type: "environment" }>,
): void {
  if (hasEnded(step)) {
    endPhase(step, phase, "failed", summary);
    refuseDelivery(step, `${summary} Mend the project's environment, and merge again.`);
  } else if (!askAboutNetwork(step, denials, `${summary}\n\n${detail}`)) {
    openObstacle(step, "environment", summary, detail);
  }
}
