import { detectChecks } from "@/lib/checks/detect-checks";
import type { EnvironmentView, NamedCheck } from "@/lib/contracts/environment";
import { isAmong, NEEDS_DOCKER } from "@/lib/core/environment/left-out";
import { assignedProject } from "@/lib/engine/assigned-project";
import { checksNeedingDocker } from "@/lib/environments/services/needs-docker";
import { suggestServices } from "@/lib/environments/services/suggest-services";
import { detectBrowser } from "@/lib/environments/toolchains/detect-browser";
import { detectPins } from "@/lib/environments/toolchains/detect-pins";
import { defaultBranch } from "@/lib/git/branches";
import { filesOfCommit } from "@/lib/git/commit-files";
import { repositoryOf } from "@/lib/git/repository";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { variableViews } from "./variables";

const NO_FILES = { paths: [], read: () => Promise.resolve(null) };

export async function getEnvironment(actor: Actor, id: string): Promise<EnvironmentView> {
  const { orgId } = await authorise(actor, "read", "project", id);
  const { row, seen } = await inOrganisation(orgId, async (tx) => ({
    row: await tx.project.findUniqueOrThrow({ where: { id } }),
    seen: await seenToNeedDocker(tx, id),
  }));
  const { environment: settings, checks } = assignedProject(row);

  const repository = repositoryOf(orgId, id);
  const { head } = await defaultBranch(repository);
  const files = head ? await filesOfCommit(repository, head) : NO_FILES;
  const suspected = await checksNeedingDocker(files, checks ?? (await detectChecks(files)));
  const needDocker = [...suspected, ...seen, ...settings.leftOut];
  return {
    settings,
    variables: variableViews(row),
    pins: await detectPins(files),
    browserFor: await detectBrowser(files),
    suggestions: await suggestServices(files),
    needDocker: needDocker.filter((check, index) => !isAmong(needDocker.slice(0, index), check)),
  };
}

/** Some show it only when they run. */
async function seenToNeedDocker(tx: Transaction, projectId: string): Promise<NamedCheck[]> {
  const checks = await tx.evidence.findMany({
    where: { run: { projectId }, note: NEEDS_DOCKER, kind: { notIn: ["install", "criterion", "app"] } },
    select: { kind: true, command: true, directory: true },
    orderBy: { at: "desc" },
    take: 20,
  });
  return checks as NamedCheck[];
}
