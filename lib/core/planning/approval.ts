import type { CriteriaChanges } from "@/lib/contracts/answers/planner";
import { APPROVE_OR_SEND_BACK, openCheckpoint } from "../checkpoints/open";
import type { Reply } from "../checkpoints/read-answer";
import { changeCriteria } from "../intake/change-criteria";
import { idsOf, isFinished } from "../lookup";
import type { RunState } from "../state";
import { setStage, type Step } from "../step";
import { bullets, listed } from "../text";
import { requestPlan } from "./request-plan";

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
    ...(criteriaChanges?.interface ? ["It restates the interface."] : []),
    ...(tests.length > 0 ? [`It may change the existing tests ${listed(tests)}.`] : []),
  ];
  if (run.autonomy !== "supervised" && !run.agenda.approvalOwed && changes.length === 0) return false;

  const first = run.planVersion === 1;
  const withCriteria = first && run.autonomy === "standard";
  openCheckpoint(step, {
    type: run.autonomy === "full" ? "approval" : "plan",
    subject: { kind: "plan", criteriaChanges },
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

export function onPlanAnswered(step: Step, criteriaChanges: CriteriaChanges | null, { approved, text }: Reply): void {
  if (!approved) {
    const direction = text ?? "Plan without changing the criteria, their checks or any further existing test.";
    return requestPlan(step, { reason: "People asked for changes to the plan.", directions: [direction] });
  }
  step.run.agenda.approvalOwed = false;
  approveTests(step);
  if (criteriaChanges) changeCriteria(step, criteriaChanges);
  setStage(step, "build");
}
