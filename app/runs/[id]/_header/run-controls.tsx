import { Pause } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { Menu, MenuItem } from "@/app/_ui/menu";
import { TryItButton } from "@/app/_ui/try-it-button";
import { useRun } from "../_run/run-context";
import { useRunControls } from "./use-run-controls";

export function RunControls(): ReactNode {
  const run = useRun();
  const controls = useRunControls();
  if (!controls) return null;

  const { paused, resume, pauses, pausing, cancel } = controls;
  return (
    <div className="flex gap-2">
      {run.headCommit !== run.baseCommit && (
        <TryItButton orgId={run.orgId} projectId={run.project.id} commit={run.headCommit} />
      )}
      {resume && (
        <Button variant={paused ? "primary" : "plain"} icon={resume.icon} busy={resume.busy} onClick={resume.run}>
          {resume.label}
        </Button>
      )}
      {!paused && (
        <Menu
          align="end"
          trigger={
            <Button icon={Pause} busy={pausing}>
              Pause
            </Button>
          }
        >
          {pauses.map(({ id, label, run: pause }) => (
            <MenuItem key={id} onSelect={pause}>
              {label}
            </MenuItem>
          ))}
        </Menu>
      )}
      <Confirm trigger={<Button>{cancel.label}</Button>} {...cancel.question} onConfirm={cancel.send} />
    </div>
  );
}
