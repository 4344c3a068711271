// A later part may be asked for the opposite of what an earlier one promised. Only people can let the promise go.
import type { CriteriaChanges } from "@/lib/contracts/answers/planner";
import type { Amendment } from "@/lib/contracts/intake";
import type { RunState } from "../state";
import type { Step } from "../step";
import { partOfId } from "./part-ids";

export function retirementErrors({ run: { parent } }: RunState, { retires = [] }: CriteriaChanges): string[] {
  return retires
    .filter(({ id }) => !parent?.inherited.includes(id) || parent.checked?.verdicts[id] !== "fail")
    .map(({ id }) => `${id} cannot be retired: it is no earlier part's criterion that failed this run's verification.`);
}

export function onlyRetires({ criteria, files = [], interface: restated }: CriteriaChanges): boolean {
  return criteria.length === 0 && files.length === 0 && !restated;
}

/** In the child, once people have approved. The parent keeps the criteria until this part is delivered. */
export function retireCriteria({ run }: Step, { retires = [] }: CriteriaChanges, approvedBy: string): void {
  for (const { id, why } of retires) {
    if (!run.parent?.inherited.includes(id)) continue;
    run.parent.inherited = run.parent.inherited.filter((other) => other !== id);
    run.amendments.push({ criteria: [id], files: [], reason: `Retired: ${why}`, approvedBy });
  }
}

/** For a child's amendment. */
export function isRetirement({ criteria }: Amendment): boolean {
  return criteria.some((id) => partOfId(id) !== null);
}

/** In the parent, whose report goes on saying what each one demanded. */
export function dropRetired(step: Step, part: number, retirements: Amendment[]): void {
  for (const retirement of retirements) {
    const criterion = step.criteria.find(({ id }) => retirement.criteria.includes(id));
    if (!criterion) continue;
    step.criteria = step.criteria.filter((other) => other !== criterion);
    const reason = `It demanded “${criterion.text}” until part ${part}. ${retirement.reason}`;
    step.run.amendments.push({ ...retirement, reason });
  }
}
