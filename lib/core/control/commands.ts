import { AppError } from "@/lib/contracts/errors";
import { answerCheckpoint } from "../checkpoints/answer";
import { closeCheckpoint } from "../checkpoints/open";
import type { Command } from "../input";
import { startCriteria } from "../intake/criteria";
import { receiveMessage } from "../lead/chat";
import { hasEnded } from "../lookup";
import { setBudget } from "../recovery/budget";
import { recordCommand, type Step } from "../step";
import { startDelivery } from "../verification/delivery";
import { endRun } from "./end-run";
import { pauseRun, resumeRun } from "./pause";
import { setStatus, statusOf } from "./status";

type Handler<Type extends Command["type"]> = (step: Step, command: Extract<Command, { type: Type }>) => void;

function requireUnfinished(step: Step, what: string): void {
  if (hasEnded(step)) throw new AppError("conflict", `This run has ended as ${step.run.status}, so it ${what}.`);
}

const HANDLERS: { [Type in Command["type"]]: Handler<Type> } = {
  "run.start"(step) {
    setStatus(step, statusOf(step));
    step.orders.push({ type: "branch.move" });
    startCriteria(step, null);
  },

  "run.pause"(step, { by, when }) {
    requireUnfinished(step, "cannot be paused");
    recordCommand(step, by, when === "now" ? "Pause now" : "Pause after the current task");
    pauseRun(step, when);
  },

  "run.resume"(step, { by }) {
    requireUnfinished(step, "cannot be resumed");
    if (step.run.pause || step.run.providerWait) recordCommand(step, by, "Resume");
    resumeRun(step);
  },

  "run.cancel"(step, { by }) {
    if (step.run.status === "cancelled") return;
    requireUnfinished(step, "cannot be cancelled");
    recordCommand(step, by, "Cancel the run");
    endRun(step, "cancelled");
  },

  "run.budget"(step, { by, budget }) {
    requireUnfinished(step, "needs no budget");
    const raises = {
      usd: (budget.usd ?? 0) > step.run.budgetUsd,
      tokens: (budget.tokens ?? 0) > (step.run.budgetTokens ?? Infinity),
    };
    recordCommand(step, by, "Change the budget");
    setBudget(step, budget);
    for (const checkpoint of step.checkpoints.filter(
      ({ subject }) => subject.kind === "run_budget" && raises[subject.spent],
    )) {
      closeCheckpoint(step, checkpoint, { summary: "Raised the budget", text: null, by: by.name });
    }
  },

  "run.merge": (step, { by, branch }) => startDelivery(step, by, branch),

  "message.send"(step, { by, id, text }) {
    requireUnfinished(step, "has no lead to write to");
    receiveMessage(step, id, by, text);
  },

  "checkpoint.answer": (step, { by, checkpointId, answer }) => answerCheckpoint(step, by, checkpointId, answer),
};

export function onCommand(step: Step, command: Command): void {
  (HANDLERS[command.type] as Handler<Command["type"]>)(step, command);
}
