import type { SessionEvent } from "@/lib/contracts/events";
import { allowingForRefusals, trackRefusals } from "@/lib/core/network/trouble";
import type { Outcome } from "@/lib/core/phase";
import type { RunState } from "@/lib/core/state";
import { loadNetwork } from "@/lib/engine/network";
import type { Network } from "@/lib/sessions/egress/network";

type Emit = (event: SessionEvent) => void | Promise<void>;

/** Read for each session, so that what an admin allows counts from the next one on. */
export async function networkOf(
  { orgId, projectId, emit }: { orgId: string; projectId: string; emit: Emit },
  { conda = false } = {},
): Promise<Network> {
  return {
    ...(await loadNetwork(orgId, projectId)),
    conda,
    onDenied: (denial) => void emit({ type: "host.refused", ...denial }),
  };
}

/** Does a phase's work, and takes a failure that follows a refused host for the environment's. */
export async function mindingRefusals<Work extends { state: RunState; emit: Emit }>(
  work: Work,
  perform: (work: Work) => Promise<Outcome>,
): Promise<Outcome> {
  const refusals = trackRefusals();
  const emit: Emit = (event) => {
    refusals.note(event);
    return work.emit(event);
  };
  return allowingForRefusals(work.state, await perform({ ...work, emit }), refusals);
}
