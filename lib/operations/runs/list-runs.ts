import type { RunSummary } from "@/lib/contracts/runs";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { readRunSummaries } from "./views/run-summaries";

export async function listRuns(actor: Actor, orgId: string): Promise<RunSummary[]> {
  await authorise(actor, "read", "organisation", orgId);
  return inOrganisation(orgId, (tx) => readRunSummaries(tx, { orgId }, actor.id));
}
