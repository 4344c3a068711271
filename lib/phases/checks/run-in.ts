import { type Check, runCheck } from "@/lib/checks/run-check";
import type { ProjectCheck } from "@/lib/contracts/projects";
import type { CheckResult } from "@/lib/core/phase";
import type { Session } from "@/lib/sessions/session";
import { inEnvironment } from "../environment/around-check";
import type { Work } from "../work";
import { asCheck } from "./check-list";
import { copyPackages } from "./installs";

const FROM_THE_CACHE = "The packages came from the project's cache, and their install scripts ran on a private copy.";

/** Runs one check in a session that has `commit` checked out. An install comes from the project's cache where it can. */
export async function runIn(
  work: Work,
  session: Session,
  commit: string,
  wanted: Check | ProjectCheck,
): Promise<CheckResult> {
  const check = "target" in wanted ? wanted : asCheck(wanted);
  return inEnvironment(work, session, { check, commit }, () => runOnCommit(work, session, commit, check));
}

async function runOnCommit(work: Work, session: Session, commit: string, check: Check): Promise<CheckResult> {
  const overlays = check.kind === "criterion" ? work.criteriaFiles.filter(({ overlay }) => overlay) : [];
  const options = { commit, timeoutSeconds: work.checkTimeoutSeconds, emit: work.emit };
  // Evidence names a commit, so each check must see that commit, whatever the last one did to the files.
  await session.restoreWorkspace(overlays);

  const install = check.kind === "install" ? await copyPackages(work, session, commit, check) : null;
  if (install) {
    const result = await runCheck(session, { ...check, command: install.scripts }, options);
    if (result.verdict === "pass") return { ...result, command: check.command, note: FROM_THE_CACHE };
    await session.restoreWorkspace(overlays);
  }
  return runCheck(session, check, options);
}
