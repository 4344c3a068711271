import type { CriteriaFile } from "@/lib/contracts/answers/criteria";
import { idsOf, isFinished } from "../lookup";
import type { RunState, Task } from "../state";
import { mentions } from "../text";
import { dueCriteria } from "./ratchet";

/**
 * The overlay files that join `task`'s candidate: those that a due criterion's command names, with the ones that they
 * import. The rest join the last task that is sure to be done, since one that serves no open criterion may be skipped.
 */
export function dueOverlays(state: RunState, task: Task, files: CriteriaFile[]): CriteriaFile[] {
  const overlays = files.filter(({ overlay }) => overlay);
  const criteria = dueCriteria(state, task);
  const open = idsOf(state.criteria.filter((criterion) => !criteria.includes(criterion)));
  const isLast = state.tasks.every(
    (other) => other.key === task.key || isFinished(other) || !other.criteria.some((id) => open.includes(id)),
  );
  if (isLast) return overlays;

  const due = new Set(overlays.filter(({ path }) => criteria.some(({ command }) => mentions(command ?? "", path))));
  // A set's loop also visits what is added during it.
  for (const { content } of due) for (const other of overlays) if (imports(content, other.path)) due.add(other);
  return overlays.filter((overlay) => due.has(overlay));
}

function imports(content: string, path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const stem = name.replace(/\.[^.]+$/, "");
  const asModule = [`/${stem}"`, `/${stem}'`, `/${stem}.js`, `${stem} import `, `import ${stem}\n`];
  return mentions(content, name) || asModule.some((form) => content.includes(form));
}
