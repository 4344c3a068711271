import type { Report } from "@/lib/contracts/report";
import { readReport } from "@/lib/engine/report/read-report";
import { type Actor, authorise } from "../access";

export async function getReport(actor: Actor, runId: string): Promise<Report> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  return readReport(orgId, runId);
}
