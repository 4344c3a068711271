import type { Target } from "@/lib/contracts/answers/criteria";
import type { EvidenceView, PhaseView } from "@/lib/contracts/run-records";
import type { RunView } from "@/lib/contracts/runs";
import { type AgentRole, ENDED_STATUSES, type PhaseKind, type Verdict } from "@/lib/contracts/words";

export const PHASE_WORDS: Record<PhaseKind, { name: string; doing: string }> = {
  triage: { name: "Triage", doing: "Sizing up the brief" },
  group: { name: "Grouping", doing: "Grouping the brief’s sections into parts" },
  decompose: { name: "Decomposition", doing: "Decomposing the brief into parts" },
  join: { name: "Join a part", doing: "Checking a part together with the others" },
  gather: { name: "Interview", doing: "Reading the brief and the repository" },
  criteria: { name: "Criteria", doing: "Writing the criteria" },
  baseline: { name: "Checks before any work", doing: "Running the checks before any work" },
  plan: { name: "Plan", doing: "Planning" },
  lead: { name: "Lead", doing: "The lead is deciding" },
  execute: { name: "Execute", doing: "Building" },
  role: { name: "Role", doing: "A role of the pipeline is at work" },
  apply: { name: "Apply", doing: "Applying the roles' changes" },
  preflight: { name: "Preflight", doing: "Seeing which vendors are ready" },
  breakdown: { name: "Breakdown", doing: "Dividing the task" },
  crew: { name: "Crew", doing: "Building" },
  peer_review: { name: "Peer review", doing: "Reviewing a snapshot" },
  clarify: { name: "Clarification", doing: "The lead is clarifying" },
  combine: { name: "Combine", doing: "Combining the crew's changes" },
  integrate: { name: "Integrate", doing: "Resolving the crew's conflicts" },
  recheck: { name: "Recheck", doing: "Checking what is already there" },
  review: { name: "Review", doing: "Reviewing" },
  checks: { name: "Checks", doing: "Running the checks" },
  security: { name: "Security review", doing: "Reviewing for security" },
  merge: { name: "Merge", doing: "Merging" },
  tryout: { name: "Tryout", doing: "Trying the app" },
  propose: { name: "Milestone summary", doing: "Judging the milestone" },
  verify: { name: "Verify", doing: "Verifying the final commit" },
  assess: { name: "Assessment", doing: "Assessing what no command decides" },
  reverify: { name: "Verify for merging", doing: "Checking against the branch that it goes into" },
  deliver: { name: "Merge the run", doing: "Merging the run" },
};

export const ROLE_NAMES: Record<AgentRole, string> = {
  probe: "Provider test",
  triage: "Triage",
  gather: "Interviewer",
  grouper: "Grouper",
  decomposer: "Decomposer",
  criteria: "Criteria writer",
  planner: "Planner",
  lead: "Lead",
  executor: "Executor",
  pipeline: "Pipeline role",
  reviewer: "Reviewer",
  security: "Security reviewer",
  tester: "Tester",
  proposer: "Proposer",
  verifier: "Verifier",
  breakdown: "Breakdown",
  crew: "Crew agent",
  peer_reviewer: "Peer reviewer",
  integrator: "Integrator",
};

export const VERDICT_NAMES: Record<Verdict, string> = { pass: "Pass", fail: "Fail", inconclusive: "Inconclusive" };

export const VERDICT_COLOURS: Record<Verdict | "pending", string> = {
  pass: "text-proven",
  fail: "text-failed",
  inconclusive: "text-text-2",
  pending: "text-text-2",
};

const CHECK_NAMES: Record<EvidenceView["kind"], string> = {
  install: "Install",
  types: "Types",
  lint: "Lint",
  build: "Build",
  test: "Tests",
  audit: "Audit",
  criterion: "Criterion",
  app: "The app starts",
};

export function checkName(check: Pick<EvidenceView, "kind" | "criterionId"> & { directory?: string }): string {
  const { kind, criterionId, directory } = check;
  return criterionId ?? (directory && directory !== "." ? `${CHECK_NAMES[kind]} in ${directory}` : CHECK_NAMES[kind]);
}

export function phaseName(phase: Pick<PhaseView, "kind" | "taskId" | "label">): string {
  const name = [PHASE_WORDS[phase.kind].name, phase.label].filter(Boolean).join(": ");
  return phase.taskId ? `${name}, ${phase.taskId}` : name;
}

export function targetWords({ op, value, unit }: Target): string {
  return `${op === "<=" ? "at most" : "at least"} ${value} ${unit}`.trim();
}

export function hasEnded(run: Pick<RunView, "status">): boolean {
  return ENDED_STATUSES.includes(run.status);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
