import { LOCKFILES } from "@/lib/checks/detection/package-managers";
import type { ProjectCheck } from "@/lib/contracts/projects";
import { cacheOf } from "@/lib/environments/cache-folder";
import { copyInstall, type InstallCache } from "@/lib/environments/cached-install";
import { runInstallStep } from "@/lib/environments/install-step";
import { splitInstall } from "@/lib/environments/installers";
import type { SplitInstall } from "@/lib/environments/installers/split-install";
import { commitTree } from "@/lib/git/commits";
import { editFiles } from "@/lib/git/edit-files";
import { git } from "@/lib/git/run-git";
import { log } from "@/lib/platform/log";
import type { Session } from "@/lib/sessions/session";
import { isPreparation, prepareForAgent } from "../environment/prepare";
import { inProjectSession } from "../environment/project-session";
import type { ProjectWork } from "../environment/project-work";
import { filesAt, projectChecksAt } from "../project-checks";
import { asCheck } from "./check-list";

type Install = Pick<ProjectCheck, "command" | "directory">;

/** Copies the packages of `check` into the session, which must still run their scripts. Null: it must install them itself. */
export async function copyPackages(
  work: ProjectWork,
  session: Session,
  commit: string,
  check: Install,
): Promise<SplitInstall | null> {
  const given = work.project.variables.map(({ name }) => name);
  const install = await splitInstall(check, await filesAt(work, commit), given);
  const copied = install && (await succeeds(work, copyInstall(installCacheOf(work, session), install, session)));
  return copied ? install : null;
}

/** Readies a session for an agent: from the cache where that can be done, and otherwise by the project's own command. */
export async function copyInstalls(work: ProjectWork, session: Session, commit: string): Promise<void> {
  const installs = (await projectChecksAt(work, commit))
    .filter((check) => check.kind === "install" && !isPreparation(work, check))
    .map(asCheck);
  for (const check of installs) {
    const install = await copyPackages(work, session, commit, check);
    const cached = install && (await succeeds(work, runInstallStep(session, check.directory, install.scripts)));
    if (cached || (await succeeds(work, installAfresh(work, session, commit, check)))) continue;
    await work.emit({
      type: "notice",
      text: `The session starts without the packages of \`${check.command}\`, which failed.`,
    });
  }
  // What an install does to tracked files is not the agent's work.
  if (installs.length > 0) await session.restoreWorkspace([]);
  await prepareForAgent(work, session);
}

/** A project that commits no lockfile does not get one by the way. */
async function installAfresh(
  work: ProjectWork,
  session: Session,
  commit: string,
  check: Required<Install>,
): Promise<void> {
  const { command, directory } = check;
  const { paths } = await filesAt(work, commit);
  const absent = LOCKFILES.filter((name) => !paths.includes(directory ? `${directory}/${name}` : name));
  await runInstallStep(session, directory, `bash -o pipefail -c -- "$1" && rm -f -- "\${@:2}"`, [command, ...absent]);
}

/** The cache only saves time, and an agent can mend an install. A check says better what is wrong with one. */
function succeeds({ signal, project }: ProjectWork, step: Promise<void>): Promise<boolean> {
  return step.then(
    () => true,
    (error: unknown) => {
      signal.throwIfAborted();
      log.info({ err: error, projectId: project.id }, "A step of an install failed");
      return false;
    },
  );
}

/** What is shared is made with the project's toolchains and network, and without its services, variables and secrets. */
function installCacheOf(work: ProjectWork, { environment }: Session): InstallCache {
  const { repository, lease, project, signal } = work;
  return {
    cache: cacheOf(lease.orgId, project.id),
    environment: environment.key,
    signal,
    async withOnly(files, use) {
      const tree = await editFiles(repository, await git(repository, ["mktree"]), files);
      const commit = await commitTree(repository, { tree, parents: [], message: "What an install depends on" });
      await inProjectSession(work, { commit, writable: true, criteriaFiles: [], environment, kind: null }, use);
    },
  };
}
