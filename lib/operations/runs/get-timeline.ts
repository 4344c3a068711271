import type { CrewView, CycleView, TimelineView } from "@/lib/contracts/crew";
import { AppError } from "@/lib/contracts/errors";
import type { Attempt } from "@/lib/core/state";
import { lineUpOf } from "@/lib/core/workflows/crew/line-up";
import type { Crew } from "@/lib/core/workflows/crew/state";
import type { Cycle } from "@/lib/core/workflows/peer-review/state";
import { toAttempt } from "@/lib/engine/store/rows";
import { isoTime } from "@/lib/engine/time";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

export async function getTimeline(actor: Actor, runId: string, attemptId: string): Promise<TimelineView> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  const row = await inOrganisation(orgId, (tx) => tx.attempt.findUnique({ where: { id: attemptId, runId } }));
  if (!row) throw new AppError("not_found", "This run has no such attempt.");

  const attempt = toAttempt(row);
  const { cycles, triggers } = attempt.peerReviews;
  return {
    crew: attempt.crew && crewView(attempt.crew),
    cycles: cycles.map((cycle) => cycleView(cycle, attempt)),
    reviewDue: attempt.status === "open" && triggers.length > 0,
  };
}

function crewView({ stage, absent, interfaces, members, signals }: Crew): CrewView {
  return {
    stage,
    lineUp: absent && lineUpOf(absent),
    interfaces,
    members: members.map(({ part, vendor, assignment, status, handovers }) => ({
      part,
      vendor,
      assignment,
      status,
      handovers: handovers.map((handover) => ({ ...handover, at: isoTime(handover.at) })),
    })),
    signals: signals.map((signal) => ({ ...signal, at: isoTime(signal.at) })),
  };
}

/** A cycle that was open when its attempt was called off ended with it. */
function cycleView(cycle: Cycle, attempt: Attempt): CycleView {
  const { number, stage, triggers, reviews, decision, direction, startedAt } = cycle;
  const endedAt = cycle.endedAt ?? attempt.endedAt;
  return {
    number,
    stage: endedAt === null ? stage : "ended",
    triggers,
    reviews,
    decision,
    direction,
    startedAt: isoTime(startedAt),
    endedAt: isoTime(endedAt),
  };
}
