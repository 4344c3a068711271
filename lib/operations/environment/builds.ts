import type { BuildRequest, BuildStatus } from "@/lib/contracts/environment";
import { latestBuild } from "@/lib/engine/environment/builds";
import { findStandalone, startStandalone } from "@/lib/engine/standalone/phases";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

export async function requestBuild(actor: Actor, projectId: string, { afresh }: BuildRequest): Promise<BuildStatus> {
  const { orgId } = await authorise(actor, "project.change", "project", projectId);
  await startStandalone(orgId, { kind: "environment", projectId, subject: "", spec: { projectId, afresh } });
  return statusOf(orgId, projectId);
}

export async function getBuildStatus(actor: Actor, projectId: string): Promise<BuildStatus> {
  const { orgId } = await authorise(actor, "read", "project", projectId);
  return statusOf(orgId, projectId);
}

async function statusOf(orgId: string, projectId: string): Promise<BuildStatus> {
  const phase = await findStandalone(orgId, { kind: "environment", projectId });
  const build = await inOrganisation(orgId, (tx) => latestBuild(tx, projectId));
  // Times in this format compare as text.
  const isOutdated = phase?.endedAt && build && build.startedAt > phase.endedAt;
  if (!phase || isOutdated) return { build, request: null };

  const status = !phase.endedAt ? "live" : phase.status === "passed" ? "passed" : "failed";
  return { build, request: { status, summary: phase.summary, advice: phase.result?.advice ?? null } };
}
