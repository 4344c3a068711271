import type { RunView } from "@/lib/contracts/runs";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { DEMO } from "@/lib/scripted-model/demo/brief";
import { type Actor, authorise } from "../access";
import { createProject } from "../projects/create-project";
import { beginRun } from "./begin-run";

/** Each demo gets a project of its own, because the script expects an empty repository. */
export async function startDemo(actor: Actor, orgId: string): Promise<RunView> {
  await authorise(actor, "run.start", "organisation", orgId);
  const { id: projectId } = await createProject(actor, orgId, { name: DEMO.projectName });
  await inOrganisation(orgId, (tx) => tx.project.update({ where: { id: projectId }, data: { demo: true } }));
  return beginRun(actor, { orgId, projectId }, { brief: DEMO.brief, autonomy: "standard" });
}
