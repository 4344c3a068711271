import type { Seat } from "@/lib/contracts/crew";
import type { Vendor } from "@/lib/contracts/words";
import { isKind, taskOf } from "../../lookup";
import type { Phase } from "../../phase";
import type { Attempt, RunState, Task } from "../../state";
import type { Cycle } from "./state";

/** An agent whose work its peers can review. */
export interface Builder {
  seat: Seat;
  vendor: Vendor;
  /** Every vendor that has had this seat, the present one last. */
  authors: Vendor[];
  /** Its files, as last seen. */
  commit: string;
  /** None once it has finished. */
  phase: Phase<"crew" | "execute"> | undefined;
}

export function buildersOf(state: RunState, attempt: Attempt): Builder[] {
  const { id, crew, candidate } = attempt;
  const own = state.phases.filter(({ attemptId }) => attemptId === id);
  if (crew?.stage === "building" && !candidate) {
    return crew.members.map(({ part, vendor, snapshot, handovers }) => {
      const phase = own.filter((other) => isKind(other, "crew")).find(({ spec }) => spec.part === part);
      const authors = [...handovers.map(({ from }) => from), vendor];
      return { seat: part, vendor, authors, phase, commit: phase ? filesOf(phase) : (snapshot?.commit ?? crew.start) };
    });
  }
  const phase = own.find((other) => isKind(other, "execute"));
  if (!phase?.agent) return [];
  const { vendor } = phase.agent;
  const authors = [...taskOf(state, attempt).authors, vendor];
  return [{ seat: "executor", vendor, authors, phase, commit: filesOf(phase) }];
}

/** The files of an attempt that has no candidate yet, as they were last seen. */
export function workUnderWay(state: RunState, attempt: Attempt): Task["work"] {
  const { crew, candidate, baseCommit } = attempt;
  const files =
    crew?.stage === "combining"
      ? crew.members.flatMap(({ snapshot }) => snapshot?.commit ?? [])
      : buildersOf(state, attempt).map(({ commit }) => commit);
  const [commit, ...alongside] = files.filter((seen) => seen !== (crew?.start ?? baseCommit));
  return commit && !candidate ? { base: baseCommit, commit, ...(alongside.length > 0 && { alongside }) } : null;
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
