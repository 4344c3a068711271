import { useQueryClient } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { useCan } from "@/app/_ui/use-can";
import { useRun } from "../_run/run-context";
import { hasEnded } from "../_run/words";

export function DeleteRun(): ReactNode {
  const run = useRun();
  const mayDelete = useCan(run.orgId, "run.delete");
  const [router, cache] = [useRouter(), useQueryClient()];
  if (!mayDelete || !hasEnded(run) || run.parent) return null;

  async function deleteRun(): Promise<void> {
    await api.deleteRun(run.id);
    await cache.invalidateQueries({ queryKey: ["project", run.project.id] });
    router.replace(`/projects/${run.project.id}`);
  }

  return (
    <Confirm
      trigger={<Button variant="quiet" size="icon" icon={Trash2} aria-label="Delete run" title="Delete run" />}
      title="Delete this run?"
      description="Its report, evidence, logs and branch are removed for good. What was merged into another branch stays."
      action="Delete the run"
      dismiss="Keep it"
      onConfirm={deleteRun}
    />
  );
}
