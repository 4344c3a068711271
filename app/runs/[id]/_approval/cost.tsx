import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { api } from "@/app/_ui/api";
import { BudgetForm } from "@/app/_ui/checkpoint/budget-form";
import { formatMoney, formatMoneyRange } from "@/app/_ui/format";
import { InlineError, Loaded } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import type { Estimate } from "@/lib/contracts/report";
import type { Budget } from "@/lib/contracts/runs";
import { useCommand, useRun } from "../_run/run-context";
import { runQueries } from "../_run/run-queries";

export function Cost(): ReactNode {
  const run = useRun();
  const estimate = useQuery(runQueries.estimate(run));
  const mayChange = useCan(run.orgId, "run.budget");
  const change = useCommand((budget: Budget) => api.changeRun(run.id, { budget }));
  return (
    <div role="group" aria-label="Cost" className="flex flex-wrap items-start gap-x-6 gap-y-3 border-b px-4 py-3">
      <div className="min-w-0 flex-1 basis-72">
        <Loaded query={estimate}>{(data) => <Range {...data} budget={run.budget.usd} />}</Loaded>
      </div>
      {mayChange ? (
        <BudgetForm
          suggested={run.budget}
          action="Set the budget"
          variant="plain"
          busy={change.isPending}
          onSubmit={(budget) => change.mutate(budget, { onSuccess: () => toast.success("The budget is set.") })}
        />
      ) : (
        <p className="text-detail text-text-3">
          The budget, which an admin sets
          <span className="text-figure text-text block font-semibold">{formatMoney(run.budget.usd)}</span>
        </p>
      )}
      <InlineError error={change.error} className="w-full" />
    </div>
  );
}

function Range({ low, high, method, budget }: Estimate & { budget: number }): ReactNode {
  return (
    <>
      <p className="text-detail text-text-3">Likely cost of the whole run</p>
      <p className="text-figure font-semibold">{formatMoneyRange(low, high)}</p>
      <p className="text-detail text-text-2">{method}</p>
      {high > budget && (
        <p className="text-detail text-person mt-1 font-medium">
          That may pass the budget. The run would then stop and ask, with its work intact.
        </p>
      )}
    </>
  );
}
