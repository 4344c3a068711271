import type { CriteriaChanges } from "@/lib/contracts/answers/planner";
import type { Criterion, RunState } from "../state";
import type { Step } from "../step";
import { newCriterion } from "./new-criterion";
import { tryCriteriaOnBase } from "./red-first";

function sameDemand(a: Criterion, b: Criterion): boolean {
  const demand = ({ kind, text, command, target }: Criterion) =>
    [kind, text, command, target?.op, target?.value, target?.unit].join("\0");
  return demand(a) === demand(b);
}

/** `changes` without what merely repeats the present state, or null if nothing is left. */
export function realChanges({ criteria, run }: RunState, changes: CriteriaChanges | undefined): CriteriaChanges | null {
  if (!changes) return null;
  const changed = changes.criteria.filter(
    (proposed) => !criteria.some((old) => old.id === proposed.id && sameDemand(old, newCriterion(proposed, 0))),
  );
  const newInterface = changes.interface && changes.interface !== run.interface;
  const isReal = changed.length > 0 || changes.files?.length || changes.retires?.length || newInterface;
  return isReal ? { ...changes, criteria: changed } : null;
}

/** The criteria as they would be. One that changes is unproven again, and so is one whose command names a changed file. */
export function withChanges(criteria: Criterion[], { criteria: proposed, files = [] }: CriteriaChanges): Criterion[] {
  const kept = criteria.map((old) => {
    const replacement = proposed.find(({ id }) => id === old.id);
    if (replacement) return newCriterion(replacement, old.position);
    const fileChanged = files.some(({ path }) => old.command?.includes(path));
    return fileChanged ? { ...old, verdict: "pending" as const, commit: null, before: null, ratcheted: false } : old;
  });
  const added = proposed.filter(({ id }) => !criteria.some((old) => old.id === id));
  return [...kept, ...added.map((criterion, index) => newCriterion(criterion, kept.length + index))];
}

/** Only once people have approved them. */
export function changeCriteria(step: Step, changes: CriteriaChanges): void {
  step.criteria = withChanges(step.criteria, changes);
  step.run.interface = changes.interface || step.run.interface;
  step.run.agenda.checkedCommit = null;
  step.history.criteriaFiles = { files: changes.files ?? [], replace: false };
  tryCriteriaOnBase(step);
}
