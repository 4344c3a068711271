import type { PhaseView } from "@/lib/contracts/run-records";

/** Whether a phase has anything to show. Merges only move a branch, and print nothing. */
export function isSession({ startedAt, kind }: PhaseView): boolean {
  return startedAt !== null && kind !== "merge" && kind !== "deliver";
}

/**
 * The chosen session alone, or else the live ones, or else the last to end. One that is `held`, because someone has
 * scrolled back in it, stays when it ends.
 */
export function lanesOf(sessions: PhaseView[], chosen: string | undefined, held: string[]): PhaseView[] {
  const picked = sessions.filter(({ id }) => id === chosen);
  if (picked.length > 0) return picked;
  const live = sessions.filter(({ id, status }) => status === "running" || held.includes(id));
  if (live.length > 0) return live;
  return sessions.toSorted((one, other) => lastActive(one).localeCompare(lastActive(other))).slice(-1);
}

function lastActive({ endedAt, startedAt }: PhaseView): string {
  return endedAt ?? startedAt ?? "";
}
