import type { Vendor } from "@/lib/contracts/words";
import { attemptOf, isKind } from "../../lookup";
import type { Phase } from "../../phase";
import type { RunState } from "../../state";
import { type Builder, buildersOf, mustBeInCycle } from "./lookup";

function subjectsOf(state: RunState, phase: Phase<"peer_review">): Builder[] {
  return buildersOf(state, attemptOf(state, phase)).filter(({ seat }) => phase.spec.of.includes(seat));
}

export function authorsUnderReview(state: RunState, phase: Phase<"peer_review">): Vendor[] {
  return subjectsOf(state, phase).flatMap(({ authors }) => authors);
}

/** Other vendors read all that it was to read. A stand-in could only be an author, or give one of them a second voice. */
export function isSpareReviewer(state: RunState, phase: Phase<"peer_review">): boolean {
  const done = mustBeInCycle(attemptOf(state, phase)).reviews.filter(({ verdict }) => verdict !== null);
  const atWork = state.phases
    .filter((other) => isKind(other, "peer_review"))
    .filter((other) => other !== phase && other.attemptId === phase.attemptId)
    .map(({ agent, spec }) => ({ vendor: agent?.vendor, of: spec.of }));
  return subjectsOf(state, phase).every((subject) =>
    [...done, ...atWork].some(({ vendor, of }) => vendor !== subject.vendor && of.includes(subject.seat)),
  );
}
