"use client";

import { useQuery } from "@tanstack/react-query";
import { Hand } from "lucide-react";
import { type ComponentProps, createContext, type ReactNode, use, useState } from "react";
import type { RunView, TaskView } from "@/lib/contracts/runs";
import { api } from "../api";
import { Button } from "../button";
import { queries } from "../queries";
import { useCan } from "../use-can";
import { TakeOverDialog } from "./take-over-dialog";

interface Chosen {
  runId: string;
  taskKey: string;
}

const ChooseTask = createContext<(chosen: Chosen) => void>(() => undefined);

/** Shares its key with the run's page, whose stream keeps it fresh. */
export function useRunView(runId: string): RunView | undefined {
  return useQuery({ queryKey: ["run", runId, "view"], queryFn: () => api.getRun(runId) }).data;
}

/** The dialog lives above the page: taking over closes the checkpoint whose button opened it. */
export function TakingOver({ children }: { children: ReactNode }): ReactNode {
  const [chosen, setChosen] = useState<Chosen | null>(null);
  return (
    <ChooseTask value={setChosen}>
      {children}
      {chosen && <ChosenTask {...chosen} onClose={() => setChosen(null)} />}
    </ChooseTask>
  );
}

function ChosenTask({ runId, taskKey, onClose }: Chosen & { onClose: () => void }): ReactNode {
  const run = useRunView(runId);
  const task = run?.tasks.find(({ key }) => key === taskKey);
  return run && task && <TakeOverDialog run={run} task={task} onClose={onClose} />;
}

export function canBeTakenOver(run: RunView, { status }: TaskView): boolean {
  const awaitsApproval = run.checkpoints.some(({ status, type }) => status === "open" && type === "plan");
  return (status === "pending" || status === "active") && !run.endedAt && !run.demo && !awaitsApproval;
}

type ButtonProps = { run: RunView; task: TaskView } & ComponentProps<typeof Button>;

export function TakeOverButton({ run, task, ...button }: ButtonProps): ReactNode {
  const choose = use(ChooseTask);
  const isMine = task.takenOverBy?.id === useQuery(queries.account()).data?.id;
  if (!useCan(run.orgId, "task.take_over") || !canBeTakenOver(run, task)) return null;
  return (
    <Button size="small" icon={Hand} onClick={() => choose({ runId: run.id, taskKey: task.key })} {...button}>
      {isMine ? `Hand in a fix for ${task.id}` : `Take over ${task.id}`}
    </Button>
  );
}
