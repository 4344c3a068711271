import { resetCounts } from "../checkpoints/obstacle";
import { openCheckpoint, withdrawCheckpoints } from "../checkpoints/open";
import type { Reply } from "../checkpoints/read-answer";
import { isFinished, isKind, openAttemptOf, taskOf } from "../lookup";
import type { Phase } from "../phase";
import type { Attempt, Person, Task } from "../state";
import type { Step } from "../step";
import { setAside, setTaskStatus } from "../tasks/attempts";
import { shorten } from "../text";
import { filesOf } from "../workflows/peer-review/lookup";
import { diffOf } from "../workflows/pipeline/board";

export const GIVE_BACK = "Give it back to the agents";

const SHOWN_FINDINGS_LENGTH = 1500;

/** Whatever has become of a task that was taken over, it is at the gate or waits for its person. No setback reaches the lead. */
export function keepWithPeople(step: Step): void {
  withdrawCheckpoints(
    step,
    (subject) => subject.kind === "taken_over" && !step.tasks.some(({ key }) => key === subject.taskKey),
    "The new plan does not have this task",
  );
  for (const task of step.tasks) {
    const by = task.takenOverBy;
    if (!by || isFinished(task)) continue;
    const attempt = openAttemptOf(step, task);
    if (attempt?.handIn) continue;

    if (attempt) collectWork(step, task, attempt, by);
    if (!step.checkpoints.some(({ subject }) => subject.kind === "taken_over" && subject.taskKey === task.key))
      askPerson(step, task, by);
    task.setback = null;
    setTaskStatus(step, task, "active");
  }
}

function collectWork(step: Step, task: Task, attempt: Attempt, by: Person): void {
  const phases = step.phases.filter(({ attemptId }) => attemptId === attempt.id);
  if (phases.some(({ state }) => state === "stopping")) return;
  const [commit, ...alongside] = writtenIn(attempt, phases);
  setAside(step, task, `${by.name} took the task over`);
  if (commit) task.work = { base: attempt.baseCommit, commit, alongside };
}

/** The latest files of each agent: those that its stopped session handed back, or else its last finished one's. */
function writtenIn({ crew, board, baseCommit }: Attempt, phases: Phase[]): string[] {
  const executor = phases.find((phase) => isKind(phase, "execute"));
  if (executor) return [filesOf(executor)].filter((commit) => commit !== baseCommit);

  const stopped = phases.filter(({ snapshot }) => snapshot?.commit);
  const isCombined = crew?.stage === "done" || stopped.some(({ kind }) => kind === "integrate");
  const members = crew && !isCombined ? crew.members : [];
  const resting = members.filter(
    ({ part }) => !stopped.some((phase) => isKind(phase, "crew") && phase.spec.part === part),
  );
  const unapplied = board?.cards.filter(({ status }) => status === "held") ?? [];
  return [
    ...[...stopped, ...resting].flatMap(({ snapshot }) => snapshot?.commit ?? []),
    ...unapplied.flatMap((card) => diffOf(card)?.to ?? []),
  ];
}

function askPerson(step: Step, task: Task, by: Person): void {
  const { handIn, failure } = step.history.attempts.findLast(({ taskKey }) => taskKey === task.key) ?? {};
  const wording =
    handIn && failure
      ? {
          type: "stuck" as const,
          question: `What ${by.name} handed in for ${task.id} did not merge: ${failure.summary}`,
          context: briefly(failure.findings),
        }
      : {
          type: "decision" as const,
          question: `${task.id} waits for a fix from ${by.name}.`,
          context: "No agent works on it meanwhile. Tasks that cannot collide with it go on.",
        };
  openCheckpoint(step, {
    ...wording,
    subject: { kind: "taken_over", taskKey: task.key, by },
    options: [GIVE_BACK],
    recommendation: "Push a fix, and hand it in.",
  });
}

/** A checkpoint's card has no room for a command's output. */
function briefly(findings: string[]): string {
  const sentences = findings.map((finding) => finding.split("\n```")[0]?.trim()).join("\n\n");
  return `${shorten(sentences, SHOWN_FINDINGS_LENGTH)}\n\nThe attempt, under its task, has the findings in full.`;
}

/** The agents start a fresh ladder, from the latest work. */
export function giveBack(step: Step, subject: { taskKey: string }, { text }: Reply): void {
  const task = taskOf(step, subject);
  setAside(step, task, "The task was given back");
  resetCounts(step, { kind: "obstacle", taskKey: task.key }, "stuck");
  Object.assign(task, { takenOverBy: null, failures: [] });
  if (text) task.guidance.push(text);
}
