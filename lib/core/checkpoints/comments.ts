import type { RunState, Task } from "../state";
import type { Step } from "../step";

export function commentsIn({ messages }: RunState, messageIds: string[]): number[] {
  return messages.filter(({ id }) => messageIds.includes(id)).flatMap(({ comments }) => comments);
}

/** Says what was done about review comments. `tasks` carry the work, so a comment is done when they are. */
export function resolveComments(step: Step, comments: number[], note: string, tasks: Task[] = []): void {
  if (comments.length === 0) return;
  step.history.resolutions.push(
    ...comments.map((comment) => ({ comment, note, taskKeys: tasks.map(({ key }) => key) })),
  );
  step.events.push({ type: "comments" });
}

/** For comments that came with a rejection. If that asked for a plan, the plan will say what became of each. */
export function passCommentsOn(step: Step, comments: number[]): void {
  const { planning } = step.run.agenda;
  if (planning) return void planning.comments.push(...comments);
  resolveComments(
    step,
    comments,
    "Passed on, word for word, with the request for changes.",
    step.tasks.filter(({ setback }) => setback),
  );
}
