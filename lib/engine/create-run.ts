import type { VendorChoice } from "@/lib/contracts/runs";
import type { Autonomy, Workflow } from "@/lib/contracts/words";
import { newRun } from "@/lib/core/new-run";
import type { Person } from "@/lib/core/state";
import type { Prisma } from "@/lib/platform/database/generated/client";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { carryOutOrders, decideAndSave } from "./apply-input";
import { lockRun } from "./store/load-state";
import { RUN } from "./store/rows";

export interface RunToCreate {
  id: string;
  projectId: string;
  projectType: string;
  title: string;
  brief: string;
  branch: string;
  baseCommit: string;
  by: Person;
  autonomy: Autonomy;
  workflow: Workflow;
  budget: { usd: number; tokens: number | null };
  vendors: VendorChoice;
  checkTimeoutSeconds: number;
}

/** The run and its first phase are stored together, so there is never a run that nothing works on. */
export async function createRun(orgId: string, run: RunToCreate): Promise<void> {
  const {
    id,
    autonomy,
    workflow,
    vendors,
    baseCommit,
    budget,
    by,
    projectId,
    projectType,
    title,
    brief,
    branch,
    checkTimeoutSeconds,
  } = run;
  const core = newRun({
    id,
    title,
    autonomy,
    workflow,
    vendors,
    baseCommit,
    budgetUsd: budget.usd,
    budgetTokens: budget.tokens,
  });
  const about = {
    orgId,
    projectId,
    projectType,
    brief,
    branch,
    checkTimeoutSeconds,
    startedById: by.id,
    startedByName: by.name,
  };

  const transition = await inOrganisation(orgId, async (tx) => {
    await tx.run.create({ data: { ...RUN.write<Prisma.RunUncheckedCreateInput>(core), ...about } });
    await tx.eventLog.create({ data: { id, orgId, runId: id } });
    return decideAndSave(tx, id, { type: "run.start" }, await lockRun(tx, id));
  });
  await carryOutOrders(orgId, id, transition);
}
