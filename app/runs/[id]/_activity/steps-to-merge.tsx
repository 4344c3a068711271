import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { ProgressMark } from "@/app/_ui/marks";
import type { AttemptView } from "@/lib/contracts/runs";
import { UNFINISHED } from "../_run/progress";
import { useRun } from "../_run/run-context";
import { PHASE_WORDS } from "../_run/words";

const STEPS: AttemptView["step"][] = ["execute", "review", "checks", "security", "merge"];

export function StepsToMerge({ step: current }: { step: AttemptView["step"] }): ReactNode {
  const { status } = useRun();
  // Few tasks need a security review, so it is listed only while it happens.
  const steps = STEPS.filter((step) => step !== "security" || step === current);
  return (
    <ol aria-label="Steps to merge" className="text-detail text-text-3 flex min-h-9 flex-wrap items-center gap-x-1.5">
      {steps.map((step, index) => (
        <li
          key={step}
          aria-current={step === current ? "step" : undefined}
          className="aria-[current]:text-text flex items-center gap-1.5 aria-[current]:font-medium"
        >
          {index > 0 && <ChevronRight size={12} className="text-control" />}
          {index < steps.indexOf(current) && <ProgressMark state="done" size={13} label="Done" />}
          {step === current && <ProgressMark state={UNFINISHED[status]} size={13} />}
          {PHASE_WORDS[step].name}
        </li>
      ))}
    </ol>
  );
}
