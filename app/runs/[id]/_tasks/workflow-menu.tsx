import { Check, Workflow as WorkflowIcon } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { api, errorMessage } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Menu, MenuItem } from "@/app/_ui/menu";
import { useCan } from "@/app/_ui/use-can";
import type { TaskView } from "@/lib/contracts/runs";
import { type Workflow, workflowSchema } from "@/lib/contracts/words";
import { useCommand, useRun } from "../_run/run-context";
import { capitalised, hasEnded } from "../_run/words";

export function useMayChooseWorkflow({ status }: TaskView): boolean {
  const run = useRun();
  return (
    useCan(run.orgId, "task.steer") && !run.demo && !hasEnded(run) && (status === "pending" || status === "active")
  );
}

export function WorkflowMenu({ task }: { task: TaskView }): ReactNode {
  const run = useRun();
  const choose = useCommand((workflow: Workflow) => api.changeTask(run.id, task.id, { workflow }));
  const chosen = task.workflow ?? run.workflow;
  return (
    <Menu
      trigger={
        <Button size="small" variant="quiet" icon={WorkflowIcon} busy={choose.isPending}>
          {task.status === "active" ? "Next attempt" : "Workflow"}: {capitalised(chosen)}
        </Button>
      }
    >
      {workflowSchema.options.map((workflow) => (
        <MenuItem
          key={workflow}
          onSelect={() => choose.mutate(workflow, { onError: (error) => toast.error(errorMessage(error)) })}
        >
          <span className="flex-1">{capitalised(workflow)}</span>
          {workflow === chosen && <Check size={14} aria-label="Chosen" />}
        </MenuItem>
      ))}
    </Menu>
  );
}
