import { useQuery } from "@tanstack/react-query";
import { CheckCheck } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { queries } from "@/app/_ui/queries";
import { InlineError } from "@/app/_ui/states";
import type { ManifestView } from "@/lib/contracts/parts";
import { counted, listed } from "@/lib/core/text";
import { useCommand, useRun } from "../_run/run-context";

export function AdvanceApproval({ approvers }: Pick<ManifestView, "approvers">): ReactNode {
  const run = useRun();
  const me = useQuery(queries.account()).data?.id ?? "";
  const approve = useCommand((approved: boolean) => api.approveParts(run.id, { approved }));
  const { required, eligible } = run.approvals;
  const counting = approvers.filter(({ id }) => eligible.includes(id));
  const mine = approvers.some(({ id }) => id === me);
  const lacking = required - counting.length;

  return (
    <div role="group" aria-label="Approval in advance" className="space-y-2 border-b px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <p role="status" className="text-text-2 min-w-0 flex-1 basis-64">
          {counting.length > 0 && `${listed(counting.map(({ name }) => name))} approved every part in advance. `}
          {lacking <= 0
            ? "No part waits for approval of its criteria and plan."
            : `Each part waits for ${counted(lacking, counting.length > 0 ? "more approval" : "approval")} of its criteria and plan, unless that is given here for all.`}
        </p>
        {(mine || eligible.includes(me)) && (
          <Button
            size="small"
            icon={mine ? undefined : CheckCheck}
            busy={approve.isPending}
            onClick={() => approve.mutate(!mine)}
          >
            {mine ? "Take my approval back" : "Approve all parts in advance"}
          </Button>
        )}
      </div>
      <InlineError error={approve.error} />
    </div>
  );
}
