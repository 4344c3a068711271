import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

/** The view of a run that was split holds only the beginning of this. */
export async function getWholeBrief(actor: Actor, runId: string): Promise<string> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  const { brief, splitBrief } = await inOrganisation(orgId, (tx) =>
    tx.run.findUniqueOrThrow({ where: { id: runId }, select: { brief: true, splitBrief: { select: { text: true } } } }),
  );
  return splitBrief?.text ?? brief;
}
