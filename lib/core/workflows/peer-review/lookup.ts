import type { Seat } from "@/lib/contracts/crew";
import type { Vendor } from "@/lib/contracts/words";
import { isKind } from "../../lookup";
import type { Phase } from "../../phase";
import type { Attempt, RunState } from "../../state";
import type { Cycle } from "./state";

/** An agent whose work its peers can review. */
export interface Builder {
  seat: Seat;
  vendor: Vendor;
  /** Its files, as last seen. */
  commit: string;
  /** None once it has finished. */
  phase: Phase<"crew" | "execute"> | undefined;
}

export function buildersOf({ phases }: RunState, { id, crew, candidate }: Attempt): Builder[] {
  const own = phases.filter(({ attemptId }) => attemptId === id);
  if (crew?.stage === "building" && !candidate) {
    return crew.members.map(({ part, vendor, snapshot }) => {
      const phase = own.filter((other) => isKind(other, "crew")).find(({ spec }) => spec.part === part);
      return { seat: part, vendor, phase, commit: phase ? filesOf(phase) : (snapshot?.commit ?? crew.start) };
    });
  }
  const phase = own.find((other) => isKind(other, "execute"));
  return phase?.agent ? [{ seat: "executor", vendor: phase.agent.vendor, phase, commit: filesOf(phase) }] : [];
}

export function filesOf({ snapshot, spec }: Phase<"crew" | "execute">): string {
  return snapshot?.commit ?? spec.from;
}

export function openCycleOf({ peerReviews }: Attempt): Cycle | undefined {
  return peerReviews.cycles.find(({ stage }) => stage !== "ended");
}

export function mustBeInCycle(attempt: Attempt): Cycle {
  const cycle = openCycleOf(attempt);
  if (!cycle) throw new Error(`No peer review of the attempt ${attempt.id} is under way.`);
  return cycle;
}

/** A blocker is open for as long as this holds: it is a trigger, and only a cycle's end settles it. */
export function isUnderReview(attempt: Attempt): boolean {
  return attempt.peerReviews.triggers.length > 0 || openCycleOf(attempt) !== undefined;
}

export function isFinal({ triggers }: Cycle): boolean {
  return triggers.some(({ cause }) => cause === "complete");
}

export function servesCycle({ kind }: Phase): boolean {
  return kind === "peer_review" || kind === "clarify";
}

/** An agent that is not in a session when a cycle begins, or that leaves it, starts none before the cycle ends. */
export function waitsForPeers({ attempts }: RunState, phase: Phase): boolean {
  const attempt = attempts.find(({ id }) => id === phase.attemptId);
  return attempt !== undefined && !servesCycle(phase) && openCycleOf(attempt) !== undefined;
}

export function findingsFor({ peerReviews }: Attempt, seat: Seat): string[] {
  return peerReviews.findings.filter(({ to }) => to === seat).map(({ text }) => text);
}
