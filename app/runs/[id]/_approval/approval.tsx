import type { ReactNode } from "react";
import { CheckpointAnswerForm } from "@/app/_ui/checkpoint";
import { Markdown } from "@/app/_ui/markdown";
import { Tag } from "@/app/_ui/tag";
import type { CheckpointView } from "@/lib/contracts/runs";
import { currentMilestones } from "../_plan/current-milestones";
import { TaskDetails } from "../_plan/task-details";
import { TaskCommentCount, TaskComments } from "../_review/plan-comments";
import { Disclosure } from "../_run/disclosure";
import { useRun } from "../_run/run-context";
import { SECTION_HEADING, SectionHeading } from "../_run/section-heading";
import { ShortId } from "../_run/short-names";

/** Stays in sight while the criteria and the plan scroll past it. */
export function ApprovalBar({ checkpoint }: { checkpoint: CheckpointView }): ReactNode {
  const run = useRun();
  return (
    <div role="group" aria-label="Approval" className="bg-surface sticky bottom-0 mt-auto flex border-t px-4 py-3">
      <div className="min-w-0 flex-1 space-y-2">
        <p className="text-heading font-semibold wrap-anywhere">{checkpoint.question}</p>
        <CheckpointAnswerForm checkpoint={checkpoint} runId={run.id} orgId={run.orgId} budget={run.budget} />
      </div>
    </div>
  );
}

export function Interface({ text, open }: { text: string; open: boolean }): ReactNode {
  return (
    <Disclosure
      openAtFirst={open}
      summaryClassName={SECTION_HEADING}
      summary={<span className="flex-1">The interface that checks and code agree on</span>}
    >
      <Markdown className="text-text-2 border-b px-4 py-3 [&_p]:whitespace-pre-line">{text}</Markdown>
    </Disclosure>
  );
}

export function ProposedPlan(): ReactNode {
  return currentMilestones(useRun()).map((milestone, index) => (
    <div key={milestone.id}>
      <SectionHeading>
        The plan, milestone {index + 1}: {milestone.title}
      </SectionHeading>
      {milestone.tasks.map((task) => (
        <Disclosure
          key={task.id}
          className="data-open:bg-sunken border-b"
          summaryClassName="hover:bg-sunken min-h-9 px-4 py-1.5"
          summary={
            <>
              <ShortId>{task.id}</ShortId>
              <span className="min-w-0 flex-1 font-medium wrap-anywhere">{task.title}</span>
              <TaskCommentCount taskId={task.id} />
              {Boolean(task.changes_tests?.length) && <Tag tone="person">Changes tests</Tag>}
              <span className="mono text-text-3 max-w-1/3 truncate">{task.criteria.join(" ")}</span>
            </>
          }
        >
          <TaskDetails task={task} className="px-4 pb-3" />
          <TaskComments taskId={task.id} className="px-4 pb-3" />
        </Disclosure>
      ))}
    </div>
  ));
}
