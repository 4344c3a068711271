import { Pause, Play } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { api, errorMessage } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { Menu, MenuItem } from "@/app/_ui/menu";
import { TryItButton } from "@/app/_ui/try-it-button";
import { useCan } from "@/app/_ui/use-can";
import type { Pause as PauseRequest } from "@/lib/contracts/runs";
import { useCommand, useRun } from "../_run/run-context";
import { hasEnded } from "../_run/words";

const SAY_WHY = { onError: (error: unknown) => toast.error(errorMessage(error)) };

export function RunControls(): ReactNode {
  const run = useRun();
  const mayControl = useCan(run.orgId, "run.control");
  const pause = useCommand((request: PauseRequest) => api.pauseRun(run.id, request));
  const resume = useCommand(() => api.resumeRun(run.id));
  const cancel = useCommand(() => api.cancelRun(run.id));
  if (!mayControl || hasEnded(run)) return null;

  const paused = run.status === "paused" || run.pause === "now";
  const taskUnderWay = [...run.tasks, ...(run.manifest?.parts ?? [])].some(({ status }) => status === "active");
  return (
    <div className="flex gap-2">
      {run.headCommit !== run.baseCommit && (
        <TryItButton orgId={run.orgId} projectId={run.project.id} commit={run.headCommit} />
      )}
      {(paused || run.pause) && (
        <Button
          variant={paused ? "primary" : "plain"}
          icon={Play}
          busy={resume.isPending}
          onClick={() => resume.mutate(undefined, SAY_WHY)}
        >
          {paused ? "Resume" : "Keep going"}
        </Button>
      )}
      {!paused && (
        <Menu
          align="end"
          trigger={
            <Button icon={Pause} busy={pause.isPending}>
              Pause
            </Button>
          }
        >
          <MenuItem onSelect={() => pause.mutate({ when: "now" }, SAY_WHY)}>Pause now</MenuItem>
          {taskUnderWay && !run.pause && (
            <MenuItem onSelect={() => pause.mutate({ when: "after_task" }, SAY_WHY)}>
              Pause after the current task
            </MenuItem>
          )}
        </Menu>
      )}
      <Confirm
        trigger={<Button>Cancel run</Button>}
        title="Cancel this run?"
        description={
          run.parent
            ? "Only this part stops. Parts that do not need it go on, and you can then run it again or leave it out."
            : "Every session stops, and the run cannot be resumed. What has merged stays on its branch."
        }
        action="Cancel the run"
        dismiss="Keep it"
        onConfirm={() => cancel.mutateAsync()}
      />
    </div>
  );
}
