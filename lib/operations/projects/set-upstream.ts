import type { UpstreamChange } from "@/lib/contracts/upstream";
import { audit } from "@/lib/engine/audit";
import { upstreamColumns, upstreamOf } from "@/lib/engine/upstream";
import { remoteHead } from "@/lib/git/import-repository";
import { plainHttpsUrl, type Upstream, withRemotes } from "@/lib/git/remote";
import { repositoryOf } from "@/lib/git/repository";
import type { Project } from "@/lib/platform/database/generated/client";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

/** Null stops following. An address or a token that does not work is refused, and the old ones stay. */
export async function setUpstream(actor: Actor, id: string, change: UpstreamChange | null): Promise<void> {
  const { orgId } = await authorise(actor, "project.change", "project", id);
  const project = await inOrganisation(orgId, (tx) => tx.project.findUniqueOrThrow({ where: { id } }));
  const upstream = change && changed(project, change);
  if (upstream)
    await withRemotes(repositoryOf(orgId, id), upstream, (remoteGit) => remoteHead(remoteGit, upstream.url));

  const what = upstream
    ? `Follows ${upstream.url}, with ${change?.token ? "a new token" : upstream.token ? "the same token" : "no token"}`
    : "Stopped following its upstream";
  await inOrganisation(orgId, async (tx) => {
    await tx.project.update({ where: { id }, data: upstreamColumns(project, upstream) });
    // Its kind and its secret were for the old repository.
    if (upstream?.url !== project.importUrl) await tx.gitHost.deleteMany({ where: { projectId: id } });
    await audit(tx, { orgId, actor, action: "project.change", summary: `${project.name}: ${what}` });
  });
}

function changed(project: Project, change: UpstreamChange): Upstream {
  const url = plainHttpsUrl(change.url);
  if (change.token !== undefined) return { url, token: change.token };
  return (url === project.importUrl && upstreamOf(project)) || { url, token: null };
}
