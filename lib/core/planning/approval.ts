import type { CriteriaChanges } from "@/lib/contracts/answers/planner";
import { APPROVE_OR_SEND_BACK, openCheckpoint } from "../checkpoints/open";
import type { Reply } from "../checkpoints/read-answer";
import { changeCriteria } from "../intake/change-criteria";
import { idsOf, isFinished, isHeld } from "../lookup";
import { onlyRetires, retireCriteria } from "../parts/retire-criteria";
import type { RunState } from "../state";
import { setStage, type Step } from "../step";
import type { Subject } from "../subject";
import { bullets, listed } from "../text";
import { requestPlan } from "./request-plan";
import { planErrors } from "./validate-plan";
import { currentPlan } from "./versions";

function unapprovedTests({ tasks, run }: RunState): string[] {
  const named = tasks.filter((task) => !isFinished(task)).flatMap(({ changesTests }) => [...changesTests]);
  return [...new Set(named)].filter((path) => !run.agenda.approvedTests.includes(path));
}

export function approveTests(step: Step): void {
  step.run.agenda.approvedTests.push(...unapprovedTests(step));
}

/** Asks people about the plan just adopted, if it needs them. Returns whether it did. */
export function askAboutPlan(step: Step, reason: string, criteriaChanges: CriteriaChanges | null): boolean {
  const { run } = step;
  const tests = unapprovedTests(step);
  const changes = [
    ...(criteriaChanges?.criteria.length ? [`It adds or changes ${listed(idsOf(criteriaChanges.criteria))}.`] : []),
    ...(criteriaChanges?.files?.length
      ? [`It writes the check files ${listed(criteriaChanges.files.map(({ path }) => path))}.`]
      : []),
    ...(criteriaChanges?.retires ?? []).map(
      ({ id, why }) => `It retires ${id}, a criterion of an earlier part: ${why}`,
    ),
    ...(criteriaChanges?.interface ? ["It restates the interface."] : []),
    ...(tests.length > 0 ? [`It may change the existing tests ${listed(tests)}.`] : []),
  ];
  if (run.autonomy !== "supervised" && !run.agenda.approvalOwed && changes.length === 0) return false;

  const first =
    step.tasks.every(({ attempts, status }) => attempts === 0 && status === "pending") &&
    run.headCommit === run.baseCommit;
  const withCriteria = first && run.autonomy === "standard";
  openCheckpoint(step, {
    type: run.autonomy === "full" ? "approval" : "plan",
    subject: { kind: "plan", criteriaChanges, reason, locked: !first },
    question: withCriteria
      ? "Approve the criteria and the plan?"
      : first
        ? "Approve the plan?"
        : `Approve version ${run.planVersion} of the plan?`,
    context: [first ? "Nothing is built until you approve." : reason, bullets(changes)].filter(Boolean).join("\n\n"),
    ...APPROVE_OR_SEND_BACK,
  });
  run.agenda.approvalOwed = run.autonomy !== "full";
  return true;
}

/** After people have edited the criteria under a plan: it is put to them again, or made anew if it no longer fits. */
export function askAgainIfDue(step: Step): void {
  const { run, tasks, phases } = step;
  const idle =
    run.stage === "plan" && tasks.length > 0 && !run.agenda.planning && phases.every(({ kind }) => kind === "lead");
  if (!idle || isHeld(step)) return;

  const reason = "People edited the criteria.";
  const errors = planErrors(step, { milestones: currentPlan(step) });
  if (errors.length > 0) requestPlan(step, { reason, directions: errors });
  else if (!askAboutPlan(step, reason, null)) setStage(step, "build");
}

export function onPlanAnswered(
  step: Step,
  { criteriaChanges, reason, locked }: Extract<Subject, { kind: "plan" }>,
  { approved, text }: Reply,
  approvedBy: string,
): void {
  if (!approved) {
    const direction = text ?? "Plan without changing the criteria, their checks or any further existing test.";
    return requestPlan(step, { reason: "People asked for changes to the plan.", directions: [direction] });
  }
  step.run.agenda.approvalOwed = false;
  approveTests(step);
  if (criteriaChanges) changeCriteria(step, criteriaChanges);
  if (criteriaChanges) retireCriteria(step, criteriaChanges, approvedBy);
  if (criteriaChanges && locked && !onlyRetires(criteriaChanges)) {
    const files = (criteriaChanges.files ?? []).map(({ path }) => path);
    step.run.amendments.push({ criteria: idsOf(criteriaChanges.criteria), files, reason, approvedBy });
  }
  setStage(step, "build");
}
