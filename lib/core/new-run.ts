import type { Run } from "./state";

export type RunChoices = Pick<
  Run,
  "id" | "title" | "autonomy" | "workflow" | "vendors" | "baseCommit" | "budgetUsd" | "budgetTokens"
>;

/** A run before its first decision, which is `run.start`. */
export function newRun(choices: RunChoices): Run {
  return {
    ...choices,
    status: "running",
    reason: null,
    stage: "triage",
    triage: null,
    interview: null,
    amendments: [],
    headCommit: choices.baseCommit,
    interface: null,
    planVersion: 0,
    milestones: [],
    pause: null,
    providerWait: null,
    delivery: null,
    agenda: {
      planning: null,
      approvalOwed: choices.autonomy !== "full",
      approvedTests: [],
      allowedSecrets: [],
      baseline: "nothing",
      trigger: "start",
      answerForLead: false,
      question: null,
      refusals: [],
      answers: [],
      checkedCommit: null,
      providerFailingSince: null,
    },
    counts: {
      serial: 0,
      cycle: 0,
      brokenCriteria: 0,
      vacuousCriteria: 0,
      replans: 0,
      verifyRounds: 0,
      providerFailures: 0,
    },
    endedAt: null,
  };
}
