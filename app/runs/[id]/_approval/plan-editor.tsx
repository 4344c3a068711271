import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import type { PlannedMilestone, PlannedTask } from "@/lib/contracts/answers/planner";
import { Disclosure } from "../_run/disclosure";
import { useRun } from "../_run/run-context";
import { SectionHeading } from "../_run/section-heading";
import { ShortId } from "../_run/short-names";
import { blankTask, planFrom, withoutTask } from "./drafts";
import { EditForm } from "./edit-form";
import { TaskFields } from "./task-fields";
import type { Edit } from "./use-edit";

export function PlanEditor({ edit, draft }: { edit: Edit<PlannedMilestone[]>; draft: PlannedMilestone[] }): ReactNode {
  const run = useRun();
  const tasks = draft.flatMap((milestone) => milestone.tasks);
  const criteria = [...run.criteria, ...(edit.checkpoint?.criteriaChanges?.criteria ?? [])];
  const statusOf = (task: PlannedTask) => run.tasks.find(({ id }) => id === task.id)?.status;

  return (
    <EditForm
      what="plan"
      edit={edit}
      save={(checkpointId) => api.editPlan(checkpointId, { milestones: planFrom(draft) })}
      consequence="This makes a new version of the plan, and approval is asked afresh."
    >
      {draft.map((milestone, index) => {
        const setTasks = (changed: PlannedTask[]) => edit.change(draft.with(index, { ...milestone, tasks: changed }));
        return (
          <div key={milestone.id}>
            <SectionHeading>
              Milestone {index + 1}: {milestone.title}
            </SectionHeading>
            {milestone.tasks.map((task, place) => (
              <Disclosure
                key={task.id}
                openAtFirst={statusOf(task) === undefined}
                className="border-b"
                summaryClassName="hover:bg-sunken min-h-9 px-4 py-1.5"
                summary={
                  <>
                    <ShortId>{task.id}</ShortId>
                    <span className="min-w-0 flex-1 font-medium wrap-anywhere">{task.title || "A new task"}</span>
                  </>
                }
              >
                {statusOf(task) === "done" ? (
                  <p className="text-text-3 px-4 pb-3">This task has merged, so it stays as it is.</p>
                ) : (
                  <TaskFields
                    task={task}
                    otherTasks={tasks.filter((other) => other !== task).map(({ id }) => id)}
                    criteria={criteria.map(({ id }) => id)}
                    onChange={(changed) => setTasks(milestone.tasks.with(place, changed))}
                    onRemove={() => edit.change(withoutTask(draft, task.id))}
                  />
                )}
              </Disclosure>
            ))}
            <div className="border-b px-4 py-2.5">
              <Button
                size="small"
                icon={Plus}
                onClick={() => setTasks([...milestone.tasks, blankTask([...run.tasks, ...tasks])])}
              >
                Add a task
              </Button>
            </div>
          </div>
        );
      })}
    </EditForm>
  );
}
