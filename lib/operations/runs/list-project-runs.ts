import type { RunsQuery } from "@/lib/contracts/lists";
import type { Page } from "@/lib/contracts/paging";
import type { RunSummary } from "@/lib/contracts/runs";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { readRunSummaries } from "./views/run-summaries";

export async function listProjectRuns(
  actor: Actor,
  projectId: string,
  query: RunsQuery,
): Promise<Page<"runs", RunSummary>> {
  const { orgId } = await authorise(actor, "read", "project", projectId);
  return inOrganisation(orgId, (tx) => readRunSummaries(tx, { projectId }, actor.id, query));
}
