import { audit } from "@/lib/engine/audit";
import { archiveOf } from "@/lib/platform/archive";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import type { Download } from "../download";
import { exportedFiles } from "./exported-files";

export async function exportProject(actor: Actor, id: string): Promise<Download> {
  const { orgId } = await authorise(actor, "project.export", "project", id);
  const project = await inOrganisation(orgId, async (tx) => {
    const found = await tx.project.findUniqueOrThrow({ where: { id } });
    await audit(tx, { orgId, actor, action: "project.export", summary: `Exported the project ${found.name}` });
    return found;
  });
  return { name: `${id}.tar.gz`, type: "application/gzip", content: archiveOf(exportedFiles(project)) };
}
