import type { Budget } from "@/lib/contracts/runs";
import { openOnce } from "../checkpoints/open";
import type { Interruption } from "../phase";
import type { Step } from "../step";

type OutOfBudget = Extract<Interruption, { type: "budget" }>;

export function onOutOfBudget(step: Step, { scope, spent, limit }: OutOfBudget): void {
  const { budgetUsd, budgetTokens } = step.run;
  const raisedMeanwhile = scope === "run" && (spent === "usd" ? budgetUsd : (budgetTokens ?? Infinity)) > limit;
  if (raisedMeanwhile) return;

  const amount = spent === "usd" ? `$${limit.toFixed(2)}` : `${limit.toLocaleString("en-US")} tokens`;
  const [subject, question, option] =
    scope === "run"
      ? [
          { kind: "run_budget", spent } as const,
          `The run has spent its budget of ${amount}. Raise it?`,
          "Raise the budget",
        ]
      : [
          { kind: "organisation_budget" } as const,
          "The organisation has spent this month's budget. An admin can raise it.",
          "Try again",
        ];
  openOnce(step, {
    type: "budget",
    subject,
    question,
    context: "The work so far is kept, and goes on from where it stopped.",
    options: [option],
    recommendation: option,
  });
}

export function setBudget(step: Step, { usd, tokens }: Budget): void {
  const { run } = step;
  run.budgetUsd = usd ?? run.budgetUsd;
  run.budgetTokens = tokens ?? run.budgetTokens;
  step.events.push({ type: "run.budget", usd: run.budgetUsd, tokens: run.budgetTokens });
}

export function doubledBudget({ run }: Step, spent: OutOfBudget["spent"]): Budget {
  return spent === "tokens" && run.budgetTokens !== null
    ? { tokens: run.budgetTokens * 2 }
    : { usd: run.budgetUsd * 2 };
}
