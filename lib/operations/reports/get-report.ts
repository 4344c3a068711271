import type { Report } from "@/lib/contracts/report";
import { type Actor, authorise } from "../access";
import { readReport } from "./read-report";

export async function getReport(actor: Actor, runId: string): Promise<Report> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  return readReport(orgId, runId);
}
