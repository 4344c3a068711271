import type { CriteriaAnswer, CriteriaFile, ProposedCriterion, Target } from "@/lib/contracts/answers/criteria";
import type { PlannedMilestone, PlannedTask } from "@/lib/contracts/answers/planner";
import type { CriterionView, RunView } from "@/lib/contracts/runs";

/** The target is kept as typed, and whatever the kind, so that changing the kind and back loses nothing. */
export interface CriterionDraft extends Pick<CriterionView, "id" | "kind" | "text"> {
  command: string;
  target: Omit<Target, "value"> & { value: string };
}

export interface CriteriaDraft {
  criteria: CriterionDraft[];
  files: CriteriaFile[];
  interface: string;
}

const NO_TARGET = { op: "<=", value: "", unit: "" } as const;

export function criteriaDraftOf(run: Pick<RunView, "criteria" | "interface">, files: CriteriaFile[]): CriteriaDraft {
  const criteria = run.criteria.map(({ id, kind, text, command, target }) => ({
    id,
    kind,
    text,
    command: command ?? "",
    target: target ? { ...target, value: String(target.value) } : NO_TARGET,
  }));
  return { criteria, files, interface: run.interface ?? "" };
}

export function criteriaFrom(draft: CriteriaDraft): CriteriaAnswer {
  const criteria = draft.criteria.map(({ command, target, ...rest }): ProposedCriterion => {
    const measured = rest.kind === "metric" && target.value !== "";
    return {
      ...rest,
      command: command.trim() || undefined,
      target: measured ? { ...target, value: Number(target.value) } : undefined,
    };
  });
  return { criteria, files: draft.files, interface: draft.interface.trim() || undefined };
}

export function blankCriterion(others: { id: string }[]): CriterionDraft {
  return { id: nextId("C", others), kind: "success", text: "", command: "", target: NO_TARGET };
}

export function blankTask(others: { id: string }[]): PlannedTask {
  const lists = { depends_on: [], expected_files: [], criteria: [], changes_tests: [] };
  return { id: nextId("T", others), title: "", description: "", complexity: "simple", ...lists };
}

function nextId(prefix: string, others: { id: string }[]): string {
  return `${prefix}${1 + Math.max(0, ...others.map(({ id }) => Number(/\d+$/.exec(id)?.[0] ?? 0)))}`;
}

export function withoutTask(milestones: PlannedMilestone[], id: string): PlannedMilestone[] {
  return milestones.map((milestone) => ({
    ...milestone,
    tasks: milestone.tasks
      .filter((task) => task.id !== id)
      .map((task) => ({ ...task, depends_on: task.depends_on.filter((other) => other !== id) })),
  }));
}

/** Without the blank lines that typing leaves in lists of paths, or a milestone that has lost its last task. */
export function planFrom(draft: PlannedMilestone[]): PlannedMilestone[] {
  const paths = (lines: string[] = []): string[] => lines.map((line) => line.trim()).filter(Boolean);
  return draft
    .filter(({ tasks }) => tasks.length > 0)
    .map((milestone) => ({
      ...milestone,
      tasks: milestone.tasks.map((task) => ({
        ...task,
        expected_files: paths(task.expected_files),
        changes_tests: paths(task.changes_tests),
      })),
    }));
}
