import clsx from "clsx";
import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { Dialog } from "@/app/_ui/dialog";
import { formatTime } from "@/app/_ui/format";
import { ImportNotes } from "@/app/_ui/import-notes";
import { Markdown } from "@/app/_ui/markdown";
import type { MilestoneView } from "@/lib/contracts/runs";
import { bullets } from "@/lib/core/text";
import { Disclosure } from "../_run/disclosure";
import { Facts } from "../_run/facts";
import { useRun } from "../_run/run-context";
import { capitalised, hasEnded } from "../_run/words";
import { TaskRow } from "./task-row";

export function Milestones({ className }: { className: string }): ReactNode {
  const run = useRun();
  return (
    <section aria-label="Milestones" className={clsx("flex min-h-0 min-w-0 flex-col border-t", className)}>
      <div className="flex h-11 shrink-0 items-center justify-between border-b px-2">
        <h2 className="font-semibold">Milestones</h2>
        {run.planVersion > 0 && <span className="text-detail text-text-3">Plan version {run.planVersion}</span>}
      </div>
      <div className="relative min-h-0 flex-1 space-y-3 overflow-y-auto py-3">
        <ImportNotes projectId={run.project.id} className="text-detail" />
        {run.milestones.map((milestone, index) => (
          <Milestone key={milestone.id} milestone={milestone} number={index + 1} />
        ))}
        {run.milestones.length === 0 && (
          <p className="text-text-3 px-2">
            {hasEnded(run) ? "The run ended before it had a plan." : "Tasks appear here once there is a plan."}
          </p>
        )}
      </div>
      <Facts
        className="[&_dd]:text-text-2 gap-y-1.5 border-t px-2 pt-3 [&_dd]:text-right"
        facts={{
          Autonomy: capitalised(run.autonomy),
          Workflow: capitalised(run.workflow),
          "Started by": `${run.startedBy}, at ${formatTime(run.createdAt)}`,
        }}
      />
    </section>
  );
}

function Milestone({ milestone, number }: { milestone: MilestoneView; number: number }): ReactNode {
  const tasks = useRun().tasks.filter((task) => task.milestoneId === milestone.id);
  const finished = tasks.filter((task) => task.status === "done" || task.status === "skipped");
  return (
    <Disclosure
      openAtFirst
      summaryClassName="rounded-control hover:bg-hover min-h-8 px-2 py-1 [&>svg]:order-first"
      summary={
        <>
          <span className="min-w-0 flex-1 font-medium wrap-anywhere">
            {number}. {milestone.title}
          </span>
          <span className="text-detail text-text-3 shrink-0">
            {finished.length} of {tasks.length}
          </span>
        </>
      }
    >
      <ul>
        {tasks.map((task) => (
          <li key={task.id}>
            <TaskRow task={task} />
          </li>
        ))}
      </ul>
      {milestone.summary && <MilestoneSummary {...milestone.summary} />}
    </Disclosure>
  );
}

function MilestoneSummary({ title, text, improvements }: NonNullable<MilestoneView["summary"]>): ReactNode {
  const noted = improvements.length > 0 ? `**Noted for later**\n\n${bullets(improvements)}` : "";
  return (
    <Dialog
      title={title}
      description="The proposer’s summary of this milestone."
      trigger={
        <button
          type="button"
          className="rounded-control text-detail text-text-3 hover:bg-hover flex w-full gap-2 px-2 py-1.5 text-left"
        >
          <ScrollText size={14} className="mt-0.5" />
          <span className="line-clamp-2 wrap-anywhere">{title}</span>
        </button>
      }
    >
      <Markdown>{`${text}\n\n${noted}`}</Markdown>
    </Dialog>
  );
}
