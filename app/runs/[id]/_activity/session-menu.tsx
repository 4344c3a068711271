import { History } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { formatTime } from "@/app/_ui/format";
import { ProgressMark } from "@/app/_ui/marks";
import { Menu, MenuItem, MenuSeparator } from "@/app/_ui/menu";
import type { PhaseView } from "@/lib/contracts/run-records";
import { PHASE_PROGRESS, PROGRESS_NAMES } from "../_run/progress";
import { goTo } from "../_run/use-address";
import { phaseName } from "../_run/words";

interface SessionMenuProps {
  sessions: PhaseView[];
  chosen: string | undefined;
  onChoose: () => void;
}

export function SessionMenu({ sessions, chosen, onChoose }: SessionMenuProps): ReactNode {
  function choose(phase?: string): void {
    onChoose();
    goTo({ tab: "activity", phase });
  }

  return (
    <Menu
      align="end"
      trigger={
        <Button size="small" icon={History} variant={chosen ? "primary" : "plain"}>
          Sessions
        </Button>
      }
    >
      <MenuItem onSelect={() => choose()}>Show what is live</MenuItem>
      <MenuSeparator />
      {sessions.toReversed().map((phase) => (
        <MenuItem key={phase.id} onSelect={() => choose(phase.id)}>
          <ProgressMark
            state={PHASE_PROGRESS[phase.status]}
            label={PROGRESS_NAMES[PHASE_PROGRESS[phase.status]]}
            size={14}
          />
          <span className="flex-1 truncate">{phaseName(phase)}</span>
          <span className="text-detail text-text-3">{formatTime(phase.startedAt ?? phase.queuedAt)}</span>
        </MenuItem>
      ))}
    </Menu>
  );
}
