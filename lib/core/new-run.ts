import type { Run } from "./state";
import { DEFAULT_PIPELINE } from "./workflows/pipeline/definition/presets";

type RunChoices = Pick<
  Run,
  "id" | "title" | "autonomy" | "workflow" | "vendors" | "baseCommit" | "budgetUsd" | "budgetTokens"
> &
  Partial<Pick<Run, "pipeline">>;

/** A run before its first decision, which is `run.start`. */
export function newRun(choices: RunChoices): Run {
  return {
    ...choices,
    pipeline: choices.pipeline ?? DEFAULT_PIPELINE,
    status: "running",
    reason: null,
    stage: "triage",
    triage: null,
    splitMode: "auto",
    manifest: null,
    parent: null,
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
      declinedHosts: [],
      baseline: "nothing",
      trigger: "start",
      answerForLead: false,
      question: null,
      refusals: [],
      answers: [],
      checkedCommit: null,
      providerFailingSince: null,
      triedAgainAt: null,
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
