import { ScanEye } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { api, errorMessage } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { useCan } from "@/app/_ui/use-can";
import { useCommand, useRun } from "../../_run/run-context";

/** `busy`: a review is under way already. */
export function ReviewNow({ taskId, busy = false }: { taskId: string; busy?: boolean }): ReactNode {
  const run = useRun();
  const mayAsk = useCan(run.orgId, "task.steer") && !run.demo;
  const ask = useCommand(() => api.reviewNow(run.id, taskId));
  if (!mayAsk) return null;
  return (
    <Button
      size="small"
      icon={ScanEye}
      busy={busy || ask.isPending}
      title="Freezes the work while other vendors read it"
      onClick={() => ask.mutate(undefined, { onError: (error) => toast.error(errorMessage(error)) })}
    >
      Review now
    </Button>
  );
}
