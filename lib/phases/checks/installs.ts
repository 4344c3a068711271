import type { ProjectCheck } from "@/lib/contracts/projects";
import { cacheOf } from "@/lib/environments/cache-folder";
import { copyInstall, type InstallCache, runInstallScripts } from "@/lib/environments/cached-install";
import { type SplitInstall, splitInstall } from "@/lib/environments/npm-install";
import { commitTree } from "@/lib/git/commits";
import { editFiles } from "@/lib/git/edit-files";
import { git } from "@/lib/git/run-git";
import { log } from "@/lib/platform/log";
import type { Session } from "@/lib/sessions/session";
import { describeEnvironment } from "@/lib/sessions/toolchain";
import { filesAt, projectChecksAt } from "../project-checks";
import { inSession, type Work } from "../work";

/** Copies the packages of `check` into the session, which must still run their scripts. Null: it must install them itself. */
export async function copyPackages(
  work: Work,
  session: Session,
  commit: string,
  check: Pick<ProjectCheck, "command" | "directory">,
): Promise<SplitInstall | null> {
  const install = await splitInstall(check, await filesAt(work, commit));
  if (!install) return null;
  return copyInstall(installCacheOf(work), install, session).then(() => install, doWithout(work));
}

/** Spares an agent the installs that the cache can give. */
export async function copyInstalls(work: Work, session: Session, commit: string): Promise<void> {
  for (const check of await projectChecksAt(work, commit)) {
    const install = check.kind === "install" ? await copyPackages(work, session, commit, check) : null;
    if (install) await runInstallScripts(install, session).catch(doWithout(work));
  }
}

/** The cache only saves time. The project's own command says better what is wrong with an install. */
function doWithout({ signal, lease }: Work): (error: unknown) => null {
  return (error) => {
    signal.throwIfAborted();
    log.info({ err: error, runId: lease.runId }, "An install could not come from the cache");
    return null;
  };
}

function installCacheOf(work: Work): InstallCache {
  const { repository, lease, project } = work;
  return {
    cache: cacheOf(lease.orgId, project.id),
    environment: describeEnvironment(),
    async withOnly(files, use) {
      const tree = await editFiles(repository, await git(repository, ["mktree"]), files);
      const commit = await commitTree(repository, { tree, parents: [], message: "What an install depends on" });
      await inSession({ ...work, criteriaFiles: [] }, { commit, writable: true }, use);
    },
  };
}
