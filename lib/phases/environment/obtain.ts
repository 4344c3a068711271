import { TOOL_NAMES, toolSchema } from "@/lib/contracts/environment";
import {
  type Build,
  buildChannel,
  claimBuild,
  dropBuild,
  findBuilt,
  pruneBuilds,
} from "@/lib/engine/environment/builds";
import { copyName } from "@/lib/environments/toolchains/local-copies";
import { RECIPES } from "@/lib/environments/toolchains/tools";
import { fits } from "@/lib/environments/toolchains/versions";
import { onWake } from "@/lib/platform/redis";
import { archiveOf, localCopy, makeCopy, removeArchivesExcept } from "@/lib/sessions/environment-copies";
import type { Environment } from "@/lib/sessions/session";
import { hostEnvironment } from "@/lib/sessions/toolchain";
import { type Blueprint, blueprintOf, type Source } from "./blueprint";
import { build } from "./build";
import { openBuildLog } from "./build-log";
import { EnvironmentProblem, problem, type Trouble } from "./problem";
import type { ProjectWork } from "./project-work";

const LOOK_AGAIN_MS = 2000;

type Built = Pick<Build, "id" | "versions"> & { folder: string };

/**
 * The project's environment on this machine. One worker builds it for all, and the others wait. Throws an
 * `EnvironmentProblem` if it cannot be had. `afresh` passes over a build that was there already.
 */
export async function obtainEnvironment(work: ProjectWork, source: Source, afresh = false): Promise<Environment> {
  const blueprint = await blueprintOf(work, source);
  const built = blueprint.needsBuild ? await builtOnce(work, blueprint, afresh) : null;
  if (built && work.project.environment.setup.trim()) refuseReplacedTools(blueprint, built);
  return environmentFrom(blueprint, built);
}

/** /env/bin is first on the PATH, and a package that the script installs there may bring its own Python or Node. */
function refuseReplacedTools({ wanted }: Blueprint, { versions }: Built): void {
  // A package manager may switch its own version.
  for (const { tool, version } of wanted.filter(({ tool }) => RECIPES[tool].conda)) {
    const [name, found] = [TOOL_NAMES[tool], versions[TOOL_NAMES[tool]]];
    if (!found || fits(found, version)) continue;
    throw problem(
      `The setup script leaves ${name} ${found} first on the PATH, and the project asks for ${version}.`,
      `Keep it out of /env/bin, or set that version of ${name} in the project's environment.`,
    );
  }
}

/** Never builds, waits or asks people: without a built one, it gives the host's. */
export async function environmentAtHand(work: ProjectWork, source: Source): Promise<Environment> {
  try {
    const blueprint = await blueprintOf(work, source);
    if (!blueprint.needsBuild) return environmentFrom(blueprint, null);
    const found = await findBuilt(keyOf(work, blueprint));
    const built = found && (await fetchBuild(work, found));
    return built ? environmentFrom(blueprint, built) : hostEnvironment();
  } catch (error) {
    if (error instanceof EnvironmentProblem) return hostEnvironment();
    throw error;
  }
}

function environmentFrom({ key, fromHost, path, browser }: Blueprint, built: Built | null): Environment {
  const versions = toolSchema.options.flatMap((tool) => {
    const version = built?.versions[TOOL_NAMES[tool]] ?? fromHost[tool];
    return version ? [[TOOL_NAMES[tool], version] as const] : [];
  });
  const fullKey = [key, built?.id, browser].join(" ");
  return { key: fullKey, versions: Object.fromEntries(versions), folder: built?.folder ?? null, path, browser };
}

function keyOf({ lease, project }: ProjectWork, { key }: Blueprint) {
  return { orgId: lease.orgId, projectId: project.id, key };
}

/** Each round waits for a builder that is alive, whose steps have time limits, or replaces one that is not. */
async function builtOnce(work: ProjectWork, blueprint: Blueprint, afresh: boolean): Promise<Built> {
  let awaited: string | null = null;
  // A failure is shared with those that waited for it. Whoever comes later tries again.
  const accepts = ({ id, status }: Build) => id === awaited || (status === "built" && !afresh);
  for (;;) {
    work.signal.throwIfAborted();
    const found = await claimBuild(keyOf(work, blueprint), accepts);
    if (found.status === "failed") throw new EnvironmentProblem(found.failure as Trouble);
    if (found.status === "building" && !found.mine) {
      if (!awaited) await work.emit({ type: "notice", text: "Waiting for the environment, which is being built." });
      awaited = found.id;
      await nextNews(work, found.id);
      continue;
    }

    const built = found.mine ? await makeBuild(work, blueprint, found.id) : await fetchBuild(work, found);
    if (built) return built;
    await dropBuild(work.lease.orgId, found.id);
  }
}

function nextNews({ signal }: ProjectWork, buildId: string): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(goOn, LOOK_AGAIN_MS);
    const stopListening = onWake(buildChannel(buildId), goOn);
    signal.addEventListener("abort", goOn);
    function goOn(): void {
      clearTimeout(timer);
      stopListening();
      signal.removeEventListener("abort", goOn);
      resolve();
    }
  });
}

/** Null if its archive is gone. */
async function fetchBuild({ lease, project, repository }: ProjectWork, { id, versions }: Build): Promise<Built | null> {
  const folder = await localCopy(copyName(lease.orgId, project.id, id), archiveOf(repository, id));
  return folder ? { id, versions, folder } : null;
}

async function makeBuild(work: ProjectWork, blueprint: Blueprint, id: string): Promise<Built> {
  const { lease, project, repository } = work;
  const log = openBuildLog(work, id);
  try {
    let versions = {};
    const folder = await makeCopy(copyName(lease.orgId, project.id, id), async (draft) => {
      versions = await build(work, { blueprint, folder: draft, archive: archiveOf(repository, id), log });
    });
    await removeArchivesExcept(repository, await pruneBuilds(lease.orgId, project.id));
    if (!(await log.end({ status: "built", versions }))) throw new Error("Another worker took the build over.");
    return { id, versions, folder };
  } catch (error) {
    if (error instanceof EnvironmentProblem) {
      await log.end({ status: "failed", failure: error.trouble });
    } else {
      await dropBuild(lease.orgId, id);
    }
    throw error;
  } finally {
    log.close();
  }
}
