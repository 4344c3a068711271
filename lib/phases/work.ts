import type { SessionEvent } from "@/lib/contracts/events";
import type { PhaseKind } from "@/lib/contracts/words";
import type { Outcome, Phase, PhaseResults } from "@/lib/core/phase";
import type { Assignment } from "@/lib/engine/assignment";
import type { Lease } from "@/lib/engine/leases";
import type { Repository } from "@/lib/git/repository";
import { openSession } from "@/lib/sessions/open-session";
import type { Session, SessionOptions } from "@/lib/sessions/session";
import type { OnFreeze } from "./keep-lease";

/** One phase in one worker's hands. */
export interface Work<Kind extends PhaseKind = PhaseKind> extends Assignment {
  phase: Phase<Kind>;
  lease: Lease;
  repository: Repository;
  /** Fires on an order to stop, on losing the lease, and when the worker drains. */
  signal: AbortSignal;
  emit(event: SessionEvent): void | Promise<void>;
  onFreeze: OnFreeze;
}

/** Whatever it throws is our own failure, and never the work's. */
export type PhaseRunner<Kind extends PhaseKind> = (work: Work<Kind>) => Promise<Outcome<Kind>>;

export function finished<Result extends PhaseResults[PhaseKind]>(result: Result): { type: "finished"; result: Result } {
  return { type: "finished", result };
}

export type Checkout = Pick<SessionOptions, "commit" | "head" | "writable">;

export async function inSession<Result>(
  work: Work,
  checkout: Checkout,
  use: (session: Session) => Promise<Result>,
): Promise<Result> {
  const { repository, criteriaFiles, signal } = work;
  const onRefused = (host: string) =>
    void work.emit({
      type: "notice",
      text: `The sandbox was refused a connection to ${host}, which is not a package registry.`,
    });
  const session = await openSession({ ...checkout, repository, criteriaFiles, signal, onRefused });
  try {
    return await use(session);
  } finally {
    await session.close();
  }
}
