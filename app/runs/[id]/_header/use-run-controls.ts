import { Ban, Pause, Play } from "lucide-react";
import { toast } from "sonner";
import { api, errorMessage } from "@/app/_ui/api";
import type { Command, Question } from "@/app/_ui/palette/commands";
import { useCan } from "@/app/_ui/use-can";
import type { Pause as PauseRequest } from "@/lib/contracts/runs";
import { useCommand, useRun } from "../_run/run-context";
import { hasEnded } from "../_run/words";

const SAY_WHY = { onError: (error: unknown) => toast.error(errorMessage(error)) };

interface RunControls {
  paused: boolean;
  resume: (Command & { busy: boolean }) | null;
  /** Empty while it is paused. */
  pauses: Command[];
  pausing: boolean;
  /** `send` leaves it to the caller to show a refusal. */
  cancel: Command & { question: Question; send: () => Promise<unknown> };
}

/** What this person can do to the run now, for its header and the palette. Null if nothing. */
export function useRunControls(): RunControls | null {
  const run = useRun();
  const mayControl = useCan(run.orgId, "run.control");
  const pause = useCommand((request: PauseRequest) => api.pauseRun(run.id, request));
  const resume = useCommand(() => api.resumeRun(run.id));
  const cancel = useCommand(() => api.cancelRun(run.id));
  if (!mayControl || hasEnded(run)) return null;

  const paused = run.status === "paused" || run.pause === "now";
  const taskUnderWay = [...run.tasks, ...(run.manifest?.parts ?? [])].some(({ status }) => status === "active");
  const pauseAt = (when: PauseRequest["when"], label: string): Command => ({
    id: `pause ${when}`,
    label,
    icon: Pause,
    run: () => pause.mutate({ when }, SAY_WHY),
  });
  const later = taskUnderWay && !run.pause ? [pauseAt("after_task", "Pause after the current task")] : [];

  return {
    paused,
    resume:
      paused || run.pause
        ? {
            id: "resume",
            label: paused ? "Resume" : "Keep going",
            icon: Play,
            busy: resume.isPending,
            run: () => resume.mutate(undefined, SAY_WHY),
          }
        : null,
    pauses: paused ? [] : [pauseAt("now", "Pause now"), ...later],
    pausing: pause.isPending,
    cancel: {
      id: "cancel",
      label: "Cancel run",
      icon: Ban,
      question: {
        title: "Cancel this run?",
        description: run.parent
          ? "Only this part stops. Parts that do not need it go on, and you can then run it again or leave it out."
          : "Every session stops, and the run cannot be resumed. What has merged stays on its branch.",
        action: "Cancel the run",
        dismiss: "Keep it",
      },
      run: () => cancel.mutate(undefined, SAY_WHY),
      send: () => cancel.mutateAsync(),
    },
  };
}
