import { useMutation, type UseMutationResult, useQuery, useQueryClient } from "@tanstack/react-query";
import { createContext, use } from "react";
import type { PhaseView } from "@/lib/contracts/run-records";
import type { RunView } from "@/lib/contracts/runs";
import { runQueries } from "./run-queries";

export const RunContext = createContext<RunView | null>(null);

export function useRun(): RunView {
  const run = use(RunContext);
  if (!run) throw new Error("useRun needs a RunContext above it.");
  return run;
}

const NO_PHASES: PhaseView[] = [];

/** Empty until the history has loaded. */
export function usePhases(): PhaseView[] {
  return useQuery(runQueries.history(useRun().id)).data?.phases ?? NO_PHASES;
}

/** A command stays pending until the page shows its effect. */
export function useCommand<Input = void>(
  send: (input: Input) => Promise<unknown>,
): UseMutationResult<unknown, Error, Input> {
  const client = useQueryClient();
  const { queryKey } = runQueries.view(useRun().id);
  return useMutation({ mutationFn: send, onSuccess: () => client.invalidateQueries({ queryKey }) });
}
