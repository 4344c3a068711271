import clsx from "clsx";
import type { ReactNode } from "react";
import { ProgressMark } from "@/app/_ui/marks";
import { canBeTakenOver, TakeOverButton } from "@/app/_ui/take-over/taking-over";
import { TryItButton } from "@/app/_ui/try-it-button";
import { useCan } from "@/app/_ui/use-can";
import type { RunView, TaskView } from "@/lib/contracts/runs";
import { shortCommit } from "@/lib/core/text";
import { Disclosure } from "../_run/disclosure";
import { PROGRESS_NAMES, taskProgress } from "../_run/progress";
import { useRun } from "../_run/run-context";
import { ShortId } from "../_run/short-names";
import { AttemptRow } from "./attempt-row";
import { useMayChooseWorkflow, WorkflowMenu } from "./workflow-menu";

export function TaskRow({ task }: { task: TaskView }): ReactNode {
  const run = useRun();
  const state = taskProgress(run, task);
  const mayTakeOver = useCan(run.orgId, "task.take_over") && canBeTakenOver(run, task);
  const mayChoose = useMayChooseWorkflow(task) && !task.takenOverBy;
  const summary = (
    <>
      <ProgressMark state={state} size={14} label={PROGRESS_NAMES[state]} />
      <ShortId>{task.id}</ShortId>
      <span
        title={task.title}
        className={clsx("line-clamp-2 flex-1 wrap-anywhere", task.status === "active" ? "font-medium" : "text-text-2")}
      >
        {task.title}
      </span>
      <span className="text-detail text-text-3 max-w-20 shrink-0 truncate empty:hidden">{aside(run, task)}</span>
    </>
  );
  if (task.history.length === 0 && !task.skipReason && !mayTakeOver && !mayChoose) {
    return <div className="flex min-h-8 items-center gap-2 px-2 py-1">{summary}</div>;
  }

  return (
    <Disclosure
      summary={summary}
      openAtFirst={task.status === "active"}
      summaryClassName="rounded-control hover:bg-hover min-h-8 px-2 py-1"
    >
      <ul className="text-detail text-text-3 ml-3.5 border-l pl-2">
        {task.history.map((attempt) => (
          <AttemptRow key={attempt.id} taskId={task.id} attempt={attempt} />
        ))}
        {task.skipReason && <li className="px-2 py-0.5 wrap-anywhere">Skipped: {task.skipReason}</li>}
        {task.commit && (
          <li className="py-0.5 empty:hidden">
            <TryItButton orgId={run.orgId} projectId={run.project.id} commit={task.commit} variant="quiet" size="small">
              Try it at {shortCommit(task.commit)}
            </TryItButton>
          </li>
        )}
        {mayChoose && (
          <li className="py-0.5">
            <WorkflowMenu task={task} />
          </li>
        )}
        {mayTakeOver && (
          <li className="py-0.5">
            <TakeOverButton run={run} task={task} variant="quiet" />
          </li>
        )}
      </ul>
    </Disclosure>
  );
}

function aside(run: RunView, task: TaskView): string {
  if (task.status === "skipped") return "skipped";
  if (task.takenOverBy) return task.status === "done" ? "by hand" : task.takenOverBy.name;
  if (task.attempts > 1) return `${task.attempts} attempts`;
  const awaited = run.tasks.findLast(
    (other) => task.dependsOn.includes(other.id) && (other.status === "pending" || other.status === "active"),
  );
  return task.status === "pending" && awaited ? `after ${awaited.id}` : "";
}
