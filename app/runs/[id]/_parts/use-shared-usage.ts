import { useQuery } from "@tanstack/react-query";
import type { RunView } from "@/lib/contracts/runs";
import { useRun } from "../_run/run-context";
import { runQueries } from "../_run/run-queries";

/** What a part spends is in its own log, which its parent's page does not follow. */
const REFRESH_MS = 5000;

/** What counts against the run's budget: for a parent or a child, what all of them have spent. */
export function useSharedUsage(): RunView["usage"] {
  const { id, manifest, parent, usage } = useRun();
  const partIsAtWork = manifest?.parts.some(({ progress }) => progress?.status === "running") ?? false;
  useQuery({ ...runQueries.view(id), enabled: partIsAtWork, refetchInterval: REFRESH_MS });
  return parent?.usage ?? usage;
}
