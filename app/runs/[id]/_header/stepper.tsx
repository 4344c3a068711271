import clsx from "clsx";
import type { ReactNode } from "react";
import { Dialog } from "@/app/_ui/dialog";
import { Markdown } from "@/app/_ui/markdown";
import { ProgressMark } from "@/app/_ui/marks";
import { PROGRESS_NAMES } from "../_run/progress";
import { useRun } from "../_run/run-context";
import { stepsOf } from "./steps";

export function Stepper(): ReactNode {
  const run = useRun();
  const steps = stepsOf(run);
  return (
    <ol aria-label="Stages" className="text-detail text-text-2 flex flex-wrap items-center gap-x-2">
      <li>
        <Dialog
          wide
          title="The brief"
          trigger={
            <button type="button" title="Read the brief" className="hover:text-text flex h-7 items-center gap-1.5">
              <ProgressMark state="done" size={14} />
              <span className="decoration-control underline decoration-dotted underline-offset-4">Brief</span>
            </button>
          }
        >
          <Markdown className="[&_p]:whitespace-pre-line">{run.brief}</Markdown>
        </Dialog>
      </li>
      {steps.map(({ name, state }) => {
        const current = state !== "done" && state !== "pending";
        return (
          <li
            key={name}
            aria-current={current ? "step" : undefined}
            className={clsx(
              "flex items-center gap-1.5",
              current && "text-text font-medium",
              state === "pending" && "text-text-3",
            )}
          >
            <span
              className={clsx(
                "border-control mr-0.5 w-7 border-t max-sm:hidden",
                state === "pending" && "border-dashed",
              )}
            />
            <ProgressMark state={state} size={14} label={PROGRESS_NAMES[state]} />
            {name}
          </li>
        );
      })}
    </ol>
  );
}
