import clsx from "clsx";
import type { ReactNode } from "react";
import { BriefText } from "@/app/_ui/brief/brief-text";
import { Dialog } from "@/app/_ui/dialog";
import { ProgressMark } from "@/app/_ui/marks";
import { WholeBrief } from "../_parts/whole-brief";
import { PROGRESS_NAMES } from "../_run/progress";
import { useRun } from "../_run/run-context";
import { type Step, stepsOf } from "./steps";

export function Stepper(): ReactNode {
  return (
    <ol aria-label="Stages" className="text-detail text-text-2 flex flex-wrap items-center gap-x-2">
      {stepsOf(useRun()).map((step) => (
        <StepItem key={step.stage} {...step} />
      ))}
    </ol>
  );
}

function StepItem({ stage, name, state }: Step): ReactNode {
  const idle = state === "pending" || state === "skipped";
  const current = !idle && state !== "done";
  return (
    <li
      aria-current={current ? "step" : undefined}
      className={clsx("flex items-center gap-1.5", current && "text-text font-medium", idle && "text-text-3")}
    >
      {stage !== "triage" && (
        <span className={clsx("border-control mr-0.5 w-7 border-t max-md:hidden", idle && "border-dashed")} />
      )}
      {state === "skipped" ? (
        <ProgressMark state="stopped" size={14} label="Skipped" />
      ) : (
        <ProgressMark state={state} size={14} label={PROGRESS_NAMES[state]} />
      )}
      {stage === "triage" ? <Brief /> : <span className={clsx(state === "skipped" && "line-through")}>{name}</span>}
    </li>
  );
}

function Brief(): ReactNode {
  return (
    <Dialog
      wide
      title="The brief"
      trigger={
        <button
          type="button"
          title="Read the brief"
          className="hover:text-text decoration-control h-7 underline decoration-dotted underline-offset-4"
        >
          Brief
        </button>
      }
    >
      <WholeBrief />
      <BriefText>{useRun().brief}</BriefText>
    </Dialog>
  );
}
