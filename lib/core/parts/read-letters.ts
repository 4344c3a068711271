import { withdrawCheckpoints } from "../checkpoints/open";
import { rememberAnswer } from "../checkpoints/remember";
import { endRun } from "../control/end-run";
import { pauseRun, resumeRun } from "../control/pause";
import { say } from "../lead/chat";
import { hasEnded } from "../lookup";
import { setBudget } from "../recovery/budget";
import type { Step } from "../step";
import { receiveFromParent } from "./chat";
import type { Parent } from "./family";
import type { Delivered, Shared } from "./letter";
import { onPartReport } from "./part-report";

export function onLetter(step: Step, letter: Delivered): void {
  if (letter.type === "parent.message") return receiveFromParent(step, parentOf(step), letter);
  if (letter.type === "part.reply") return say(step, `From part ${letter.part}: ${letter.text}`);
  if (hasEnded(step)) return;

  switch (letter.type) {
    case "parent.terms": {
      const { turns, approvers, ...shared } = letter.terms;
      Object.assign(parentOf(step), { turns, approvers });
      return share(step, shared);
    }
    case "parent.resume":
      return resumeRun(step);
    case "parent.ended":
      return endRun(step, "cancelled");
    case "part.report":
      return onPartReport(step, letter.runId, letter.report);
    case "part.answer":
      return rememberAnswer(step, `In part ${letter.part}: ${letter.question}`, letter.answer);
    case "part.change":
      return share(step, letter.change);
  }
}

function parentOf({ run }: Step): Parent {
  if (!run.parent) throw new Error(`The run ${run.id} has no parent.`);
  return run.parent;
}

function share(step: Step, change: Partial<Shared>): void {
  const { run } = step;
  const { budgetUsd, budgetTokens, pause } = { ...run, ...change };
  if (budgetUsd !== run.budgetUsd || budgetTokens !== run.budgetTokens) {
    const raised = { usd: budgetUsd > run.budgetUsd, tokens: (budgetTokens ?? 0) > (run.budgetTokens ?? Infinity) };
    setBudget(step, { usd: budgetUsd, tokens: budgetTokens ?? undefined });
    const why = "The budget that all parts share was raised";
    withdrawCheckpoints(step, (subject) => subject.kind === "run_budget" && raised[subject.spent], why);
  }
  if (pause === run.pause) return;
  if (pause) pauseRun(step, pause);
  else resumeRun(step);
}
