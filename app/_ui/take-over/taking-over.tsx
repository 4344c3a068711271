"use client";

import { useMutation, type UseMutationResult, useQuery } from "@tanstack/react-query";
import { Hand } from "lucide-react";
import { type ComponentProps, createContext, type ReactNode, use, useState } from "react";
import type { RunView, TaskView } from "@/lib/contracts/runs";
import type { TakenOver } from "@/lib/contracts/take-over";
import { api } from "../api";
import { Button } from "../button";
import { queries } from "../queries";
import { useCan } from "../use-can";
import { useRefresh } from "../use-refresh";
import { TakeOverDialog } from "./take-over-dialog";

/** A task, or a stuck checkpoint that is to get one. */
type Chosen = { runId: string } & ({ taskId: string } | { checkpointId: string });

const Choose = createContext<(chosen: Chosen, isMine?: boolean) => void>(() => undefined);

/** Shares its key with the run's page, whose stream keeps it fresh. */
export function useRunView(runId: string): RunView | undefined {
  return useQuery({ queryKey: ["run", runId, "view"], queryFn: () => api.getRun(runId) }).data;
}

/** The dialog lives above the page: taking over closes the checkpoint whose button opened it. */
export function TakingOver({ children }: { children: ReactNode }): ReactNode {
  const [chosen, setChosen] = useState<Chosen | null>(null);
  const take = useMutation({
    mutationFn: (what: Chosen) =>
      "taskId" in what ? api.takeOver(what.runId, what.taskId) : api.addFix(what.checkpointId),
  });
  function choose(what: Chosen, isMine = false): void {
    setChosen(what);
    // Publishes the work again: a session may have handed its files back late, or the first request may have failed.
    if (isMine) take.mutate(what);
    else take.reset();
  }
  return (
    <Choose value={choose}>
      {children}
      {chosen && <ChosenTask chosen={chosen} take={take} onClose={() => setChosen(null)} />}
    </Choose>
  );
}

interface ChosenTaskProps {
  chosen: Chosen;
  take: UseMutationResult<TakenOver, Error, Chosen>;
  onClose: () => void;
}

function ChosenTask({ chosen, take, onClose }: ChosenTaskProps): ReactNode {
  const run = useRunView(chosen.runId);
  const refresh = useRefresh({ queryKey: ["run", chosen.runId] }, queries.runs(run?.orgId ?? ""));
  if (!run) return null;
  const taskId = "taskId" in chosen ? chosen.taskId : take.data?.taskId;
  return (
    <TakeOverDialog
      run={run}
      task={run.tasks.find(({ id }) => id === taskId)}
      take={take}
      onTake={() => take.mutate(chosen, { onSuccess: () => void refresh() })}
      onHandedIn={() => refresh().then(onClose)}
      onClose={onClose}
    />
  );
}

export function canBeTakenOver(run: RunView, { status }: TaskView): boolean {
  const awaitsApproval = run.checkpoints.some(({ status, type }) => status === "open" && type === "plan");
  return (status === "pending" || status === "active") && !run.endedAt && !run.demo && !awaitsApproval;
}

type ButtonProps = { run: RunView; task: TaskView } & ComponentProps<typeof Button>;

export function TakeOverButton({ run, task, ...button }: ButtonProps): ReactNode {
  const choose = use(Choose);
  const isMine = task.takenOverBy?.id === useQuery(queries.account()).data?.id;
  if (!useCan(run.orgId, "task.take_over") || !canBeTakenOver(run, task)) return null;
  return (
    <Button size="small" icon={Hand} onClick={() => choose({ runId: run.id, taskId: task.id }, isMine)} {...button}>
      {isMine ? `Hand in a fix for ${task.id}` : `Take over ${task.id}`}
    </Button>
  );
}

export function AddFixButton({ run, checkpointId }: { run: RunView; checkpointId: string }): ReactNode {
  const choose = use(Choose);
  // A parent has no tasks, and nor has a run without a plan.
  if (!useCan(run.orgId, "task.take_over") || run.demo || run.tasks.length === 0) return null;
  return (
    <Button size="small" icon={Hand} onClick={() => choose({ runId: run.id, checkpointId })}>
      Fix it by hand
    </Button>
  );
}
