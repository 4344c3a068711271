import type { PhaseView } from "@/lib/contracts/run-records";
import type { AttemptView, TaskView } from "@/lib/contracts/runs";

const PRINTS_NOTHING: PhaseView["kind"][] = ["merge", "deliver", "combine", "apply"];

export interface Build {
  task: TaskView;
  attempt: AttemptView;
}

/** The attempts whose agents are shown over a timeline: the chosen one, or else those being built that have one. */
export function buildsOf(tasks: TaskView[], chosen: { phase?: string; attempt?: string }): Build[] {
  if (chosen.phase) return [];
  const builds = tasks.flatMap((task) => task.history.map((attempt) => ({ task, attempt })));
  const picked = builds.filter(({ attempt }) => attempt.id === chosen.attempt);
  if (picked.length > 0) return picked;
  return builds.filter(
    ({ attempt: { status, step, workflow, peerReviews } }) =>
      status === "open" && step === "execute" && (workflow === "crew" || peerReviews > 0),
  );
}

export function hasSeat({ attemptId, kind }: PhaseView, { id, workflow }: AttemptView): boolean {
  return attemptId === id && kind === (workflow === "crew" ? "crew" : "execute");
}

export function isSession({ startedAt, kind }: PhaseView): boolean {
  return startedAt !== null && !PRINTS_NOTHING.includes(kind);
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
