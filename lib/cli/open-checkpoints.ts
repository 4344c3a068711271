import type { Api } from "@/lib/client/api";
import type { CheckpointView, RunView } from "@/lib/contracts/runs";

export interface OpenCheckpoint {
  checkpoint: CheckpointView;
  /** The run itself, or one of its parts. */
  asker: RunView;
}

export async function openCheckpoints(api: Api, run: RunView): Promise<OpenCheckpoint[]> {
  const waiting = run.manifest?.parts.flatMap(({ runId, progress }) => (progress?.status === "waiting" && runId) || []);
  const askers = [run, ...(await Promise.all((waiting ?? []).map((id) => api.getRun(id))))];
  return askers.flatMap((asker) =>
    asker.checkpoints.filter(({ status }) => status === "open").map((checkpoint) => ({ checkpoint, asker })),
  );
}
