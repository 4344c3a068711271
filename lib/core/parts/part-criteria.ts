// A parent has no criteria of its own. It keeps a copy of each child's, and their latest verdicts.
import type { Verdict } from "@/lib/contracts/words";
import type { Criterion, RunState } from "../state";
import type { Step } from "../step";
import type { Part } from "./family";
import { isDelivered, manifestOf } from "./manifest";
import { idInPart, partOfId } from "./part-ids";

const POSITIONS_PER_PART = 1000;

export function criteriaOf({ criteria }: RunState, { number }: Part): Criterion[] {
  return criteria.filter(({ id }) => partOfId(id) === number);
}

/** None joins the ratchet before its part is delivered: until then, its verdict is about another branch. */
export function copyCriteria(step: Step, { number }: Part, criteria: Criterion[]): void {
  const copies = criteria.map((criterion) => ({
    ...criterion,
    id: idInPart(number, criterion.id),
    position: number * POSITIONS_PER_PART + criterion.position,
    ratcheted: false,
  }));
  const others = step.criteria.filter(({ id }) => partOfId(id) !== number);
  step.criteria = [...others, ...copies].sort((a, b) => a.position - b.position);
}

/** The checks that later work must keep passing: all but those that people retired, or accepted without a pass. */
export function standingCriteria(state: RunState, joining?: Part): Criterion[] {
  const parts = manifestOf(state).parts.filter((part) => isDelivered(part) || part === joining);
  const retired = joining?.result?.retirements.flatMap(({ criteria }) => criteria) ?? [];
  return parts.flatMap((part) => {
    const wasVerified = (part.result ?? part).status === "verified";
    return criteriaOf(state, part).filter(
      ({ id, command, verdict }) =>
        command !== null && !retired.includes(id) && (verdict === "pass" || (wasVerified && verdict !== "fail")),
    );
  });
}

export function setVerdict(criterion: Criterion, verdict: Verdict, commit: string): void {
  Object.assign(criterion, { verdict, commit, ratcheted: verdict === "pass", confirmedBy: null });
}
