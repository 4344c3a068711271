"use client";

import type { ReactNode } from "react";
import type { CheckpointView, RunView } from "@/lib/contracts/runs";
import { InlineError } from "../states";
import { useCan } from "../use-can";
import { ApprovalForm } from "./approval-form";
import { BudgetForm } from "./budget-form";
import { ChoiceForm } from "./choice-form";
import { InterviewForm } from "./interview-form";
import { NetworkForm } from "./network-form";
import { SettingsForm } from "./settings-form";
import { TakenOverForm, TakeOverOffer } from "./take-over-forms";
import { useAnswer } from "./use-answer";

interface CheckpointAnswerFormProps {
  checkpoint: CheckpointView;
  runId: string;
  orgId: string;
  budget: RunView["budget"];
}

/** The controls that answer an open checkpoint. Its question and context are the caller's to show. */
export function CheckpointAnswerForm({ checkpoint, runId, orgId, budget }: CheckpointAnswerFormProps): ReactNode {
  const mayAnswer = useCan(orgId, checkpoint.form === "run_budget" ? "run.budget" : "checkpoint.answer");
  const answer = useAnswer(checkpoint, runId, orgId);

  if (!mayAnswer && checkpoint.form !== "approval") {
    const who = checkpoint.form === "run_budget" ? "an admin" : "a member";
    return <p className="text-detail text-text-3">This waits for {who} of the organisation.</p>;
  }

  const answering = { checkpoint, busy: answer.isPending, onAnswer: answer.mutate };
  const forms: Record<CheckpointView["form"], ReactNode> = {
    approval: <ApprovalForm {...answering} runId={runId} orgId={orgId} />,
    choice: <ChoiceForm {...answering} />,
    network: <NetworkForm {...answering} orgId={orgId} />,
    taken_over: <TakenOverForm {...answering} runId={runId} />,
    interview: <InterviewForm {...answering} runId={runId} />,
    run_budget: (
      <BudgetForm
        suggested={{ usd: budget.usd * 2, tokens: budget.tokens && budget.tokens * 2 }}
        action="Raise and continue"
        busy={answer.isPending}
        onSubmit={(raised) => answer.mutate({ decision: "approve", budget: raised })}
      />
    ),
    organisation_budget: <SettingsForm {...answering} href={`/orgs/${orgId}/budget`} label="Open the budget" />,
    provider: <SettingsForm {...answering} href={`/orgs/${orgId}/providers`} label="Open providers" />,
  };
  return (
    <div className="@container space-y-2">
      {forms[checkpoint.form]}
      {checkpoint.type === "stuck" && checkpoint.form === "choice" && (
        <TakeOverOffer checkpoint={checkpoint} runId={runId} />
      )}
      <InlineError error={answer.error} />
    </div>
  );
}
