import { Gauge } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Dialog, DialogActions } from "@/app/_ui/dialog";
import { Form } from "@/app/_ui/form";
import { Option } from "@/app/_ui/option";
import { InlineError } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import type { Triage as TriageView } from "@/lib/contracts/intake";
import { type Complexity, complexitySchema } from "@/lib/contracts/words";
import { changesCourse, whyNotStartOver } from "@/lib/core/intake/course";
import { useCommand, useRun } from "../_run/run-context";
import { hasEnded } from "../_run/words";

const CLASSES: Record<Complexity, { label: string; detail: string }> = {
  trivial: { label: "Trivial", detail: "One task, with no interview or plan." },
  simple: { label: "Simple", detail: "One milestone and few tasks." },
  moderate: { label: "Moderate", detail: "Questions where needed, and several tasks." },
  complex: { label: "Complex", detail: "Decomposed into a few parts, each a run of its own." },
  very_complex: { label: "Very complex", detail: "Decomposed into parts across the project." },
};

export function Triage({ triage }: { triage: TriageView }): ReactNode {
  const run = useRun();
  const [open, setOpen] = useState(false);
  const mayOverrule = useCan(run.orgId, "checkpoint.answer") && !hasEnded(run) && !run.demo;
  const { label } = CLASSES[triage.complexity];
  return (
    <Dialog
      title={`The brief is treated as ${label.toLowerCase()}`}
      description={triage.by ? `${triage.by} overruled the triage.` : "A model judged this from the brief."}
      open={open}
      onOpenChange={setOpen}
      trigger={
        <Button variant="quiet" size="small" icon={Gauge} className="-ml-2.5">
          Triage: {label}
        </Button>
      }
    >
      {triage.reasoning && (
        <p className="text-text-2 border-l-2 pl-3 wrap-anywhere">
          <span className="text-detail text-text-3 block">The model’s reasoning</span>
          {triage.reasoning}
        </p>
      )}
      {mayOverrule && <Overrule current={triage.complexity} onDone={() => setOpen(false)} />}
    </Dialog>
  );
}

function Overrule({ current, onDone }: { current: Complexity; onDone: () => void }): ReactNode {
  const run = useRun();
  const [complexity, setComplexity] = useState(current);
  const overrule = useCommand(() => api.overruleTriage(run.id, { complexity }));
  const startsOver = changesCourse(run, complexity);
  const tooLate = startsOver ? whyNotStartOver(run) : null;
  return (
    <Form className="mt-4 space-y-3" onSubmit={() => overrule.mutate(undefined, { onSuccess: onDone })}>
      <div role="radiogroup" aria-label="Treat the brief as" className="space-y-1.5">
        {complexitySchema.options.map((value) => (
          <Option
            key={value}
            name="complexity"
            {...CLASSES[value]}
            checked={value === complexity}
            onChange={() => setComplexity(value)}
          />
        ))}
      </div>
      {startsOver && (
        <p className="text-text-2">
          {tooLate
            ? `${tooLate} Ask the lead for a change.`
            : "The run starts over: its criteria, its plan and any work under way are set aside."}
        </p>
      )}
      <InlineError error={overrule.error} />
      <DialogActions>
        <Button
          type="submit"
          variant="primary"
          busy={overrule.isPending}
          disabled={complexity === current || tooLate !== null}
        >
          Overrule
        </Button>
      </DialogActions>
    </Form>
  );
}
