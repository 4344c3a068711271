import { AppError } from "@/lib/contracts/errors";
import { addFix } from "../by-hand/add-fix";
import { handIn } from "../by-hand/hand-in";
import { takeOver } from "../by-hand/take-over";
import { answerCheckpoint, recountApprovals } from "../checkpoints/answer";
import { passCommentsOn } from "../checkpoints/comments";
import { closeCheckpoint } from "../checkpoints/open";
import { allowSecret } from "../gate/secrets";
import type { Command } from "../input";
import { beginIntake } from "../intake/begin";
import { editCriteria, editPlan } from "../intake/edits";
import { overruleTriage } from "../intake/triage";
import { receiveMessage } from "../lead/chat";
import { hasEnded } from "../lookup";
import { approveInAdvance } from "../parts/advance-approval";
import { editParts } from "../parts/propose-parts";
import { setBudget } from "../recovery/budget";
import { recordCommand, type Step } from "../step";
import { startDelivery } from "../verification/delivery";
import { chooseWorkflow } from "../workflows/choose-workflow";
import { reviewNow } from "../workflows/peer-review/triggers";
import { endRun } from "./end-run";
import { pauseRun, resumeRun } from "./pause";
import { reopenRun } from "./reopen-run";
import { setStatus, statusOf } from "./status";

type Handler<Type extends Command["type"]> = (step: Step, command: Extract<Command, { type: Type }>) => void;

function requireUnfinished(step: Step, what: string): void {
  if (hasEnded(step)) throw new AppError("conflict", `This run has ended as ${step.run.status}, so it ${what}.`);
}

const HANDLERS: { [Type in Command["type"]]: Handler<Type> } = {
  "run.start"(step, { warnings }) {
    setStatus(step, statusOf(step));
    step.orders.push({ type: "branch.move" });
    beginIntake(step, warnings);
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

  "run.reopen"(step, { by, text, comments = [] }) {
    recordCommand(step, by, "Request changes", text);
    reopenRun(step, by, text);
    passCommentsOn(step, comments);
  },

  "triage.overrule"(step, { by, complexity }) {
    requireUnfinished(step, "cannot be triaged again");
    overruleTriage(step, by, complexity);
  },

  "criteria.edit": (step, { by, checkpointId, criteria }) => editCriteria(step, by, checkpointId, criteria),

  "plan.edit": (step, { by, checkpointId, plan }) => editPlan(step, by, checkpointId, plan),

  "task.workflow"(step, { by, taskId, workflow }) {
    requireUnfinished(step, "builds nothing more");
    chooseWorkflow(step, by, taskId, workflow);
  },

  "task.review_now": (step, { by, taskId }) => reviewNow(step, by, taskId),

  "task.take_over": (step, { by, taskId }) => takeOver(step, by, taskId),

  "task.hand_in": handIn,

  "task.add_fix": addFix,

  "parts.edit": (step, { by, checkpointId, change }) => editParts(step, by, checkpointId, change),

  "parts.approve": (step, { by, approved }) => approveInAdvance(step, by, approved),

  "secret.allow"(step, { by, finding }) {
    requireUnfinished(step, "commits nothing more");
    allowSecret(step, by, finding);
  },

  "organisation.mend"(step, { by, what }) {
    // The new key may be able to take the work at once.
    if (what === "provider") step.run.providerWait = null;
    const summary = what === "provider" ? "Set a key" : "Changed the monthly budget";
    for (const checkpoint of step.checkpoints.filter(({ subject }) => subject.kind === what)) {
      closeCheckpoint(step, checkpoint, { summary, text: null, by: by.name });
    }
  },

  "approvals.recount": recountApprovals,

  "message.send"(step, { by, id, text, comments = [] }) {
    requireUnfinished(step, "has no lead to write to");
    receiveMessage(step, id, by, text, comments);
  },

  "checkpoint.answer": (step, { by, checkpointId, answer, comments }) =>
    answerCheckpoint(step, by, checkpointId, answer, comments),
};

export function onCommand(step: Step, command: Command): void {
  (HANDLERS[command.type] as Handler<Command["type"]>)(step, command);
}
