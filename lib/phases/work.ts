import type { SessionEvent } from "@/lib/contracts/events";
import type { PhaseKind } from "@/lib/contracts/words";
import { trustedCommit } from "@/lib/core/parts/trusted-commit";
import type { Outcome, Phase, PhaseResults } from "@/lib/core/phase";
import type { Assignment } from "@/lib/engine/assignment";
import type { Lease } from "@/lib/engine/leases";
import type { Repository } from "@/lib/git/repository";
import type { Environment, Session, SessionOptions } from "@/lib/sessions/session";
import { environmentAtHand, obtainEnvironment } from "./environment/obtain";
import { inProjectSession, type SessionOrder } from "./environment/project-session";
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
  const kind = kindOf(work, checkout);
  // An agent has the toolchains of what is merged: unfinished work may ask for one that does not exist.
  const commit = kind === "check" || kind === "app" ? checkout.commit : work.state.run.headCommit;
  const environment = await environmentAt(work, commit);
  const { history, criteriaFiles } = work;
  return inProjectSession(work, { ...checkout, history, criteriaFiles, environment, kind }, use);
}

/** Built if need be, except for the lead, who must answer the chat while it is being built or is broken. */
export function environmentAt(work: Work, commit: string): Promise<Environment> {
  const source = { commit, trusted: trustedCommit(work.state.run) };
  return work.phase.kind === "lead" ? environmentAtHand(work, source) : obtainEnvironment(work, source);
}

/** A role that only judges runs nothing that needs a service or a secret, and neither does a preflight. */
function kindOf({ phase }: Work, { writable }: Checkout): SessionOrder["kind"] {
  if (!writable || phase.kind === "preflight") return null;
  if (phase.kind === "tryout") return "app";
  return phase.agent ? "agent" : "check";
}
