import { modelChoicesSchema } from "@/lib/contracts/organisations";
import type { Estimate } from "@/lib/contracts/report";
import { estimateCost } from "@/lib/core/planning/estimate";
import { loadRun } from "@/lib/engine/store/load-state";
import { runUsage } from "@/lib/engine/usage";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

const RECENT_RUNS = 50;

export async function getEstimate(actor: Actor, runId: string): Promise<Estimate> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  return inOrganisation(orgId, async (tx) => {
    const { state, row } = await loadRun(tx, runId);
    const providers = await tx.provider.findMany({ where: { orgId }, select: { vendor: true, models: true } });
    const payer = row.parentId ?? runId;
    return estimateCost(state, {
      spent: (await runUsage(tx, [payer])).get(payer)?.usd ?? 0,
      models: Object.fromEntries(providers.map(({ vendor, models }) => [vendor, modelChoicesSchema.parse(models)])),
      pastCostsPerTask: row.project.demo ? [] : await pastCostsPerTask(tx, orgId),
    });
  });
}

/** Without the roles that come before a plan: a run that has one has paid for those already. */
async function pastCostsPerTask(tx: Transaction, orgId: string): Promise<number[]> {
  const rows = await tx.$queryRaw<{ usd: number }[]>`
    SELECT cost.usd / merged.tasks AS usd
    FROM "Run" AS run,
      LATERAL (SELECT sum(usd) AS usd FROM "ModelRequest"
               WHERE "runId" = run.id AND billed AND role NOT IN ('triage', 'gather', 'criteria')) AS cost,
      LATERAL (SELECT count(*) AS tasks FROM "Task" WHERE "runId" = run.id AND status = 'done') AS merged
    WHERE run."orgId" = ${orgId} AND run.status IN ('verified', 'unverified')
      AND cost.usd IS NOT NULL AND merged.tasks > 0
    ORDER BY run."createdAt" DESC LIMIT ${RECENT_RUNS}`;
  return rows.map(({ usd }) => usd);
}
