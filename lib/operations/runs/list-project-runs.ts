import type { RunSummary } from "@/lib/contracts/runs";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { readRunSummaries } from "./views/run-summaries";

export async function listProjectRuns(actor: Actor, projectId: string): Promise<RunSummary[]> {
  const { orgId } = await authorise(actor, "read", "project", projectId);
  return inOrganisation(orgId, (tx) => readRunSummaries(tx, { projectId }, actor.id));
}
