import { type ManifestView, RECENT_PARTS } from "@/lib/contracts/parts";
import type { EvidenceView } from "@/lib/contracts/run-records";
import type { TaskView } from "@/lib/contracts/runs";
import type { Verdict } from "@/lib/contracts/words";

/** A place on every proof line. `commit` is null for a task that the gate stopped and that has not merged. */
export interface Stop {
  label: string;
  taskId: string | null;
  commit: string | null;
}

export interface Point {
  /** Null where the check did not run. */
  verdict: Verdict | null;
  /** The check stopped a candidate of this task at the gate. */
  caught: boolean;
  head: boolean;
}

/** "Before", each merge in its order, then the tasks that have so far only failed at the gate. */
export function stopsOf(
  run: { baseCommit: string; headCommit: string; tasks: TaskView[] },
  evidence: EvidenceView[],
): Stop[] {
  const merged = run.tasks.filter((task) => task.commit).sort((a, b) => mergedAt(a).localeCompare(mergedAt(b)));
  const stopped = run.tasks.filter((task) => !task.commit && evidence.some((item) => failedFor(task.id, item)));
  const stopAt = (task: TaskView): Stop => ({ label: task.id, taskId: task.id, commit: task.commit });
  const headIsAMerge = merged.some((task) => task.commit === run.headCommit);
  return [
    { label: "Before", taskId: null, commit: run.baseCommit },
    ...merged.map(stopAt),
    ...(headIsAMerge ? [] : [{ label: "Now", taskId: null, commit: run.headCommit }]),
    ...stopped.map(stopAt),
  ];
}

/** The commit on which a criterion with no command of its own was found to be met. */
export type MetAt = string | null;

/** For a parent: "Before", then the latest parts to be delivered, of which the last holds its head. */
export function partStops(run: { baseCommit: string; headCommit: string }, { parts }: ManifestView): Stop[] {
  const delivered = parts
    .flatMap(({ number, commit }) => (commit ? { label: `P${number}`, taskId: `P${number}`, commit } : []))
    .sort((a, b) => Number(a.commit === run.headCommit) - Number(b.commit === run.headCommit));
  return [{ label: "Before", taskId: null, commit: run.baseCommit }, ...delivered.slice(-RECENT_PARTS)];
}

/** `evidence` is one check's, oldest first. The latest result on a commit stands. */
export function proofLine(stops: Stop[], evidence: EvidenceView[], metAt: MetAt = null): Point[] {
  const head = stops.findLastIndex((stop) => stop.commit !== null);
  return stops.map((stop, index) => ({
    verdict:
      evidence.findLast((item) => standsAt(stop, index === 0, item))?.verdict ??
      (index === head && stop.commit === metAt ? "pass" : null),
    caught: evidence.some((item) => failedFor(stop.taskId, item) && item.commit !== stop.commit),
    head: index === head,
  }));
}

function standsAt(stop: Stop, first: boolean, item: EvidenceView): boolean {
  // On a parent, "before" is each part's own base.
  return item.during === "baseline" ? first : !first && item.commit === stop.commit;
}

function failedFor(taskId: string | null, item: EvidenceView): boolean {
  return item.during === "checks" && item.verdict === "fail" && item.taskId === taskId;
}

function mergedAt(task: TaskView): string {
  return task.history.findLast((attempt) => attempt.status === "merged")?.endedAt ?? "";
}

export type Exhibits = Record<"before" | "stopped" | "latest", EvidenceView | undefined>;

/** The results worth opening: before any work, the latest candidate that was stopped, and the latest on the branch. */
export function exhibitsOf(stops: Stop[], evidence: EvidenceView[]): Exhibits {
  const onBranch = (item: EvidenceView): boolean => stops.some((stop) => stop.commit === item.commit);
  return {
    before: evidence.findLast((item) => item.during === "baseline"),
    stopped: evidence.findLast((item) => item.during !== "baseline" && item.verdict !== "pass" && !onBranch(item)),
    latest: evidence.findLast((item) => item.during !== "baseline" && onBranch(item)),
  };
}
