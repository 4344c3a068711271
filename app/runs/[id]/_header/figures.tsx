import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_ui/api";
import { BudgetForm } from "@/app/_ui/checkpoint/budget-form";
import { Dialog } from "@/app/_ui/dialog";
import { formatMoney, formatTokens } from "@/app/_ui/format";
import { Meter, SpendBar } from "@/app/_ui/meter";
import { InlineError } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import type { Budget } from "@/lib/contracts/runs";
import { useSharedUsage } from "../_parts/use-shared-usage";
import { Elapsed } from "../_run/elapsed";
import { useCommand, useRun } from "../_run/run-context";
import { hasEnded } from "../_run/words";

export function Figures(): ReactNode {
  const run = useRun();
  const verdicts = run.criteria.map((criterion) => criterion.verdict);
  return (
    <dl className="flex gap-4 whitespace-nowrap max-sm:w-full sm:gap-6">
      <Figure label="Criteria proven" className="flex-1 sm:min-w-34">
        {verdicts.length > 0 ? (
          <Amount value={verdicts.filter((verdict) => verdict === "pass").length}>of {verdicts.length}</Amount>
        ) : (
          <span className="text-text-3 leading-6">None yet</span>
        )}
        <Meter verdicts={verdicts} className="mt-1" />
      </Figure>
      <Spend />
      <Figure label="Time" className="min-w-12 sm:min-w-16">
        <Amount value={<Elapsed from={run.createdAt} to={run.endedAt} />} />
      </Figure>
    </dl>
  );
}

function Spend(): ReactNode {
  const run = useRun();
  const { budget } = run;
  const usage = useSharedUsage();
  const mayChange = useCan(run.orgId, "run.budget") && !hasEnded(run);
  const note = run.demo ? ", not billed" : usage.estimated ? ", estimated" : "";
  const tokens = `${formatTokens(usage.tokens)}${budget.tokens ? ` of ${formatTokens(budget.tokens)}` : ""} tokens`;
  return (
    <Figure label={`${run.parent ? "All parts" : "Spend"}${note}`} className="flex-1 sm:min-w-34">
      <div title={tokens} className="flex items-center justify-between">
        <Amount value={formatMoney(usage.usd)}>of {formatMoney(budget.usd)}</Amount>
        {mayChange && <BudgetDialog spent={`${formatMoney(usage.usd)} and ${tokens}`} />}
      </div>
      <SpendBar used={usage.usd} limit={budget.usd} className="mt-1" />
      {budget.tokens !== null && <p className="text-tag text-text-3 mt-1">{tokens}</p>}
    </Figure>
  );
}

function BudgetDialog({ spent }: { spent: string }): ReactNode {
  const run = useRun();
  const [open, setOpen] = useState(false);
  const change = useCommand((budget: Budget) => api.changeRun(run.id, { budget }));
  return (
    <Dialog
      title="Change the budget"
      description={`The run has spent ${spent}. At its budget it stops and asks, with its work intact.`}
      open={open}
      onOpenChange={setOpen}
      trigger={
        <button
          type="button"
          aria-label="Change the budget"
          className="rounded-control text-text-3 hover:bg-hover hover:text-text -mr-1.5 grid size-6 place-items-center"
        >
          <Pencil size={12} />
        </button>
      }
    >
      <BudgetForm
        suggested={run.budget}
        action="Save"
        busy={change.isPending}
        onSubmit={(budget) => change.mutate(budget, { onSuccess: () => setOpen(false) })}
      />
      <InlineError error={change.error} className="mt-3" />
    </Dialog>
  );
}

function Figure({ label, className, children }: { label: string; className: string; children: ReactNode }): ReactNode {
  return (
    <div className={className}>
      <dt className="text-detail text-text-3">{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function Amount({ value, children }: { value: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <p className="text-text-3">
      <span className="text-figure text-text font-semibold">{value}</span> {children}
    </p>
  );
}
