import { config } from "@/lib/platform/config";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import type { Lane } from "@/lib/platform/queue";
import { redis } from "@/lib/platform/redis";
import { SLOTLESS_LANES } from "./slots";

/** Another worker may claim a phase first. After so many tries, the sweeper's next job takes over. */
const MAX_TRIES = 20;
const PHASES_IN_SIGHT = 64;

/** Answers with the organisation whose last turn lies furthest back, and makes this turn its last. */
const TAKE_TURN = `
local chosen, oldest
for _, org in ipairs(ARGV) do
  local turn = tonumber(redis.call("ZSCORE", KEYS[1], org) or 0)
  if not chosen or turn < oldest then chosen, oldest = org, turn end
end
local latest = redis.call("ZRANGE", KEYS[1], -1, -1, "WITHSCORES")[2] or 0
redis.call("ZADD", KEYS[1], latest + 1, chosen)
return chosen`;

interface Waiting {
  orgId: string;
  /** Oldest first. */
  phaseIds: string[];
}

/** Jobs that this process takes at the same moment would otherwise all try the same phase. */
const beingClaimed = new Set<string>();

/**
 * Spends a job of `lane`. The queue is first come, first served, so the job's own phase is not the one to take:
 * organisations that wait take turns, each with its oldest phase. Null when nothing can be claimed.
 */
export async function claimInTurn<Lease>(
  { lane, phaseId: named }: { lane: Lane; phaseId: string },
  claim: (phaseId: string) => Promise<Lease | null>,
): Promise<Lease | null> {
  // An organisation has only a few standalone phases at once.
  if (lane === "standalone" || lane === "previews") return claim(named);

  for (let tries = 0; tries < MAX_TRIES; tries += 1) {
    const next = await nextInTurn(lane, await waitingIn(lane));
    if (!next) return null;
    const phaseId = next.phaseIds.find((id) => !beingClaimed.has(id));
    if (!phaseId) continue;
    beingClaimed.add(phaseId);
    const lease = await claim(phaseId).finally(() => beingClaimed.delete(phaseId));
    if (lease) return lease;
  }
  return null;
}

async function nextInTurn(lane: Lane, waiting: Waiting[]): Promise<Waiting | undefined> {
  if (waiting.length < 2) return waiting[0];
  const chosen = await redis()
    .eval(TAKE_TURN, 1, `turns:${lane}`, ...waiting.map(({ orgId }) => orgId))
    .catch(() => null);
  return waiting.find(({ orgId }) => orgId === chosen) ?? waiting[0];
}

/** The organisations that could start a phase now, those with the fewest slots taken first. The claim has the last word. */
function waitingIn(lane: Lane): Promise<Waiting[]> {
  return acrossOrganisations(
    (tx) => tx.$queryRaw<Waiting[]>`
      WITH open AS (
        SELECT id, "orgId", "queuedAt", "leaseToken" IS NOT NULL AS running, state = 'live' AND NOT frozen AS wanted,
               coalesce(${JSON.stringify(SLOTLESS_LANES)}::jsonb ->> kind, 'sessions') AS lane,
               coalesce(CASE WHEN kind = 'crew' THEN "attemptId" END, id) AS slot
        FROM "Phase" WHERE state IN ('live', 'stopping') AND "runId" IS NOT NULL
      ), taken AS (
        SELECT "orgId", array_agg(DISTINCT slot) AS slots FROM open WHERE running AND lane = 'sessions' GROUP BY "orgId"
      )
      SELECT "orgId", (array_agg(id ORDER BY "queuedAt"))[1:${PHASES_IN_SIGHT}::int] AS "phaseIds"
      FROM open LEFT JOIN taken USING ("orgId")
      WHERE NOT running AND id <> ALL (${[...beingClaimed]}::text[])
        AND CASE WHEN wanted THEN lane ELSE 'prompt' END = ${lane}
        AND (${lane} <> 'sessions' OR slot = ANY (slots)
             OR coalesce(cardinality(slots), 0) < ${config().organisationSessions}::bigint)
      GROUP BY "orgId"
      ORDER BY coalesce(max(cardinality(slots)), 0), min("queuedAt")`,
  );
}
