import type { ProposerAnswer } from "@/lib/contracts/answers/proposer";
import { openObstacle } from "../checkpoints/obstacle";
import { APPROVE_OR_SEND_BACK, openCheckpoint } from "../checkpoints/open";
import type { Reply } from "../checkpoints/read-answer";
import { currentMilestone, milestoneOf } from "../lookup";
import type { Phase } from "../phase";
import { endPhase, startPhase } from "../phases/lifecycle";
import { requestPlan } from "../planning/request-plan";
import type { Milestone } from "../state";
import type { Step } from "../step";
import { bullets, shortCommit } from "../text";

const MAX_ADDITIONS = 3;

export function startPropose(step: Step, { id }: Milestone): void {
  startPhase(step, "propose", { milestoneId: id }, { agent: { role: "proposer", tier: "standard" } });
}

export function onProposed(step: Step, phase: Phase<"propose">, answer: ProposerAnswer): void {
  const milestone = milestoneOf(step, phase);
  const {
    milestone_complete,
    commit_message,
    summary = "",
    improvements,
    major_improvements = [],
    new_scope = [],
  } = answer;

  const declined = step.run.autonomy === "full" ? new_scope.map((text) => `Declined as new scope: ${text}`) : [];
  milestone.summary = { title: commit_message, text: summary, improvements: [...improvements, ...declined] };
  step.history.learnings.push(...answer.learnings.map((text) => ({ kind: "worked" as const, text })));
  step.run.agenda.trigger = "after_propose";

  const complete = milestone_complete && major_improvements.length === 0;
  endPhase(
    step,
    phase,
    complete ? "passed" : "failed",
    complete ? commit_message : `${milestone.title} needs more work`,
  );
  if (!complete) {
    const lacking =
      [major_improvements, improvements, [summary || commit_message]].find((texts) => texts.length > 0) ?? [];
    return addToMilestone(step, milestone, lacking);
  }

  closeMilestone(step, milestone);
  if (new_scope.length > 0 && declined.length === 0) askAboutNewScope(step, new_scope);
}

export function addToMilestone(step: Step, milestone: Milestone, lacking: string[], finder = "The proposer"): void {
  milestone.additions += 1;
  const directions = lacking.map((text) => `Add to ${milestone.id}: ${text}`);
  requestPlan(step, { reason: `${finder} found that "${milestone.title}" lacks something.`, directions });
  if (milestone.additions < MAX_ADDITIONS) return;
  openObstacle(step, "stuck", `"${milestone.title}" is found lacking for the third time.`, bullets(lacking), {
    milestoneId: milestone.id,
  });
}

function closeMilestone(step: Step, milestone: Milestone): void {
  milestone.done = true;
  if (currentMilestone(step))
    requestPlan(step, { purpose: "refresh", reason: `Refreshed from the code after "${milestone.title}".` });
  if (step.run.autonomy !== "supervised") return;
  openCheckpoint(step, {
    type: "milestone",
    subject: { kind: "milestone", milestoneId: milestone.id },
    question: `Accept the milestone "${milestone.title}" at ${shortCommit(step.run.headCommit)}?`,
    context: [milestone.summary?.title, milestone.summary?.text].filter(Boolean).join("\n\n"),
    commits: { from: step.run.baseCommit, to: step.run.headCommit },
    ...APPROVE_OR_SEND_BACK,
  });
}

function askAboutNewScope(step: Step, proposals: string[]): void {
  openCheckpoint(step, {
    type: "approval",
    subject: { kind: "new_scope", proposals },
    question: "The proposer suggests work that goes beyond the criteria. Add it to this run?",
    context: bullets(proposals),
    options: ["Approve", "Decline"],
    recommendation: "Decline",
  });
}

export function goOnWithout(step: Step, milestoneId: string): void {
  const { run } = step;
  const milestone = run.milestones.find(({ id }) => id === milestoneId);
  // What people asked for meanwhile still needs its plan.
  const wishes = run.agenda.planning?.directions.filter((text) => !text.startsWith(`Add to ${milestoneId}: `)) ?? [];
  run.agenda.planning =
    run.agenda.planning && wishes.length > 0 ? { ...run.agenda.planning, directions: wishes } : null;
  if (milestone) closeMilestone(step, milestone);
}

export function onMilestoneAnswered(step: Step, milestoneId: string, { approved, text }: Reply): void {
  const milestone = step.run.milestones.find(({ id }) => id === milestoneId);
  if (approved || !milestone) return;
  milestone.done = false;
  requestPlan(step, {
    reason: `People asked for changes to "${milestone.title}".`,
    directions: [`Add to ${milestone.id}: ${text}`],
  });
}

export function onNewScopeAnswered(step: Step, proposals: string[], { approved }: Reply): void {
  if (!approved) return;
  const directions = proposals.map((text) => `Add this, with criteria of its own: ${text}`);
  requestPlan(step, { reason: "People approved new scope.", directions });
}
