import type { RunsQuery } from "@/lib/contracts/lists";
import type { Page } from "@/lib/contracts/paging";
import type { RunSummary } from "@/lib/contracts/runs";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { readRunSummaries } from "./views/run-summaries";

export async function listRuns(actor: Actor, orgId: string, query: RunsQuery): Promise<Page<"runs", RunSummary>> {
  await authorise(actor, "read", "organisation", orgId);
  return inOrganisation(orgId, (tx) => readRunSummaries(tx, { orgId }, actor.id, query));
}
