import type { Attempt, Task } from "../../state";
import { boardOf, note } from "./board";
import type { Board } from "./state";

/** Being blocked is no failure of the work, so what the roles have made waits with the task. */
export function keepBoard(task: Task, attempt: Attempt): void {
  const board = structuredClone(boardOf(attempt));
  board.proposed = null;
  for (const card of board.cards.filter(({ status }) => status === "claimed" || status === "failed")) {
    // A try that was cut off left nothing, so the next is told what this one was.
    if (card.status === "claimed") card.tries.pop();
    card.status = "open";
  }
  task.work = { base: attempt.baseCommit, commit: board.commit, stopped: { board, asked: askedBy(task) } };
}

/** The board that was kept, unless the task has changed since. Otherwise an empty one. */
export function takeBoard(task: Task, attempt: Attempt, now: number): Board {
  const stopped = task.work?.stopped;
  delete task.work?.stopped;
  if (stopped?.asked !== askedBy(task))
    return { commit: task.work?.commit ?? attempt.baseCommit, cards: [], skipped: [], proposed: null, log: [] };

  note(stopped.board, now, "The pipeline goes on from where it was blocked.");
  return stopped.board;
}

function askedBy({ description, narrowedTo, expectedFiles }: Task): string {
  return JSON.stringify([description, narrowedTo, expectedFiles]);
}
