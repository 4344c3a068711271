import type { ReactNode } from "react";
import { Markdown } from "@/app/_ui/markdown";
import { type Progress, ProgressMark } from "@/app/_ui/marks";
import type { CommentView } from "@/lib/contracts/reviews";
import { useRun } from "../_run/run-context";
import { Commit } from "../_run/short-names";
import { goTo } from "../_run/use-address";

type Carrier = NonNullable<CommentView["resolution"]>["tasks"][number];

const STATES: Record<Carrier["status"], { mark: Progress; words: string }> = {
  pending: { mark: "pending", words: "Planned as" },
  active: { mark: "live", words: "Being done in" },
  done: { mark: "done", words: "Done in" },
  skipped: { mark: "stopped", words: "Skipped with" },
  dropped: { mark: "stopped", words: "Dropped from the plan with" },
};

/** What was done about a comment that asked for a change. */
export function Resolution({ resolution }: Pick<CommentView, "resolution">): ReactNode {
  return (
    <div className="rounded-control bg-sunken text-detail text-text-2 mt-2 space-y-1 border px-2.5 py-1.5">
      {resolution?.tasks.map((task) => (
        <CarryingTask key={task.key} task={task} />
      ))}
      <Markdown>{resolution?.note ?? "Sent to the agents. What is done about it will show here."}</Markdown>
    </div>
  );
}

function CarryingTask({ task }: { task: Carrier }): ReactNode {
  // The run's view follows every step of a task, and holds all but the dropped ones.
  const current = useRun().tasks.find(({ key }) => key === task.key);
  const { mark, words } = STATES[current?.status ?? "dropped"];
  return (
    <p className="flex gap-1.5">
      <ProgressMark state={mark} size={13} className="mt-0.5" />
      <span className="min-w-0 wrap-anywhere">
        {current?.commit ? (
          <button type="button" className="link" onClick={() => goTo({ tab: "changes", task: current.id })}>
            {words} {current.id} at <Commit>{current.commit}</Commit>
          </button>
        ) : (
          <span className="text-text font-medium">
            {words} {task.id}
          </span>
        )}
        : {task.title}
      </span>
    </p>
  );
}
